package dev.verbscope.model.layout;

import java.util.Arrays;
import java.util.List;

/**
 * Something doubtful in a structure, or between two.
 *
 * @param fields the names of the fields that show it; for a connection, those of both ends
 */
public record Concern(Level level, String message, List<String> fields) {
    public enum Level {
        /** Unusual, but there is an innocent explanation. */
        NOTE,
        WARNING
    }

    public Concern {
        fields = List.copyOf(fields);
    }

    static Concern of(Level level, String message, FieldValue... values) {
        return new Concern(
                level,
                message,
                Arrays.stream(values).map(FieldValue::name).distinct().toList());
    }
}
