package dev.verbscope.model.timeline.condition;

import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Decoded;
import dev.verbscope.model.layout.FieldValue;
import dev.verbscope.model.layout.Meaning;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the fields of an object's contexts by name, through their layouts. */
final class ContextFields {
    private ContextFields() {}

    static @Nullable Value read(ObjectState object, String name) {
        return decoded(object)
                .flatMap(context -> context.find(name).stream())
                .findFirst()
                .map(field -> value(field, name))
                .orElse(null);
    }

    static List<String> names(ObjectState object) {
        return decoded(object)
                .flatMap(context ->
                        Stream.concat(context.fields().keySet().stream(), context.meanings().keySet().stream()))
                .toList();
    }

    /** Under its own name a field is its raw number, and under its meaning's key it is the number meant. */
    private static @Nullable Value value(FieldValue field, String name) {
        Meaning meaning = field.meaning();
        var number = field.name().equals(name) && field.raw().isPresent() ? field.raw() : field.number();
        if (meaning == null) {
            return number.isPresent() ? Value.number(number.getAsLong()) : null;
        }
        return number.isPresent() ? new Value.Named(meaning.value(), number.getAsLong()) : Value.text(meaning.value());
    }

    private static Stream<Decoded> decoded(ObjectState object) {
        return object.structures().stream()
                .flatMap(structure -> Optional.ofNullable(structure.layout())
                        .flatMap(Catalog.standard()::find)
                        .map(layout -> layout.decode(structure.bytes()))
                        .stream());
    }
}
