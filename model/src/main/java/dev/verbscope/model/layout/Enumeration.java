package dev.verbscope.model.layout;

import java.util.List;
import java.util.Optional;

/** The names that a driver gives to a field's values. A value may have several names. */
public record Enumeration(List<Constant> constants) {
    public static final Enumeration NONE = new Enumeration(List.of());

    /** {@code doc} may be empty. */
    public record Constant(long value, String name, String doc) {}

    public Enumeration {
        constants = List.copyOf(constants);
    }

    public List<Constant> withValue(long value) {
        return constants.stream().filter(each -> each.value() == value).toList();
    }

    /** The constant with this name, in any letter case. */
    public Optional<Constant> named(String name) {
        return constants.stream()
                .filter(each -> each.name().equalsIgnoreCase(name))
                .findFirst();
    }

    public List<String> names() {
        return constants.stream().map(Constant::name).toList();
    }

    public boolean isEmpty() {
        return constants.isEmpty();
    }
}
