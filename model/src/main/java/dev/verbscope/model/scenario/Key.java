package dev.verbscope.model.scenario;

import java.util.ArrayList;
import java.util.List;

/**
 * A key that scenario files may use.
 *
 * @param choices the names that a {@link Type#CHOICE} or {@link Type#CHOICES} takes; for other types, suggestions
 * @param section the name in {@link ScenarioKeys} of the keys that lie under this one, or empty
 */
public record Key(
        String name, Type type, String description, List<String> choices, long least, long most, String section) {
    public enum Type {
        TEXT,
        /** A whole number between {@code least} and {@code most}; any 64 bits if {@code most} is negative. */
        NUMBER,
        DECIMAL,
        FLAG,
        CHOICE,
        CHOICES,
        SECTION,
        SECTIONS,
        /** Checked by whoever reads it. */
        ANY
    }

    static Key of(String name, Type type, String description, String... suggestions) {
        return new Key(name, type, description, List.of(suggestions), 0, 0, "");
    }

    static Key number(String name, long least, long most, String description) {
        return new Key(name, Type.NUMBER, description, List.of(), least, most, "");
    }

    static Key decimal(String name, long most, String description) {
        return new Key(name, Type.DECIMAL, description, List.of(), 0, most, "");
    }

    static Key choice(String name, List<String> choices, String description) {
        return new Key(name, Type.CHOICE, description, choices, 0, 0, "");
    }

    static Key choices(String name, List<String> choices, String description) {
        return new Key(name, Type.CHOICES, description, choices, 0, 0, "");
    }

    static Key section(String name, String section, String description) {
        return new Key(name, Type.SECTION, description, List.of(), 0, 0, section);
    }

    static Key sections(String name, String section, String description) {
        return new Key(name, Type.SECTIONS, description, List.of(), 0, 0, section);
    }

    static List<String> names(Class<? extends Enum<?>> type) {
        var names = new ArrayList<String>();
        for (Enum<?> constant : type.getEnumConstants()) {
            names.add(constant.name());
        }
        return names;
    }
}
