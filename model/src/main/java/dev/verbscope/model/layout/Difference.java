package dev.verbscope.model.layout;

import dev.verbscope.model.base.Bytes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A field that is not the same in two structures.
 *
 * @param before null if only the second has the field
 * @param after null if only the first has it
 */
public record Difference(
        String name, @Nullable FieldValue before, @Nullable FieldValue after) {
    /**
     * Compares by field name, so the layouts may differ. Across layouts a field's alias counts as its name, and what
     * two codes mean counts rather than the codes. A field that is missing from both is not listed.
     */
    public static List<Difference> between(Decoded first, Decoded second) {
        boolean alike = first.layout().id().equals(second.layout().id());
        Map<String, FieldValue> later = byAlias(second);
        var differences = new ArrayList<Difference>();
        byAlias(first).forEach((alias, before) -> {
            FieldValue after = later.remove(alias);
            if (after == null || !same(before, after, alike)) {
                differences.add(new Difference(alike ? before.name() : alias, before, after));
            }
        });
        later.forEach((_, after) -> differences.add(new Difference(after.name(), null, after)));
        return differences;
    }

    /** The memory bits that differ and that no field of either structure accounts for; none across layouts. */
    public static BitSet unnamedBits(Decoded first, Decoded second) {
        var changed = new BitSet();
        if (!first.layout().id().equals(second.layout().id())) {
            return changed;
        }
        Bytes before = first.bytes();
        Bytes after = second.bytes();
        for (int at = before.nextDifference(after, 0); at >= 0; at = before.nextDifference(after, at + 1)) {
            int bits = before.known(at) && after.known(at) ? before.get(at) ^ after.get(at) : 0;
            for (int bit = 0; bit < 8; bit++) {
                changed.set(8 * at + bit, (bits >> bit & 1) != 0);
            }
        }
        changed.andNot(first.namedBits());
        changed.andNot(second.namedBits());
        return changed;
    }

    private static Map<String, FieldValue> byAlias(Decoded decoded) {
        var values = new LinkedHashMap<String, FieldValue>();
        for (FieldValue row : decoded.rows()) {
            if (row.field().bits() != null || row.field().derived() || row.meaning() != null) {
                values.putIfAbsent(row.field().alias(), row);
            }
        }
        return values;
    }

    private static boolean same(FieldValue before, FieldValue after, boolean alike) {
        if (before.missing() || after.missing()) {
            return before.missing() == after.missing();
        }
        if (alike && before.raw().isPresent()) {
            return before.raw().equals(after.raw());
        }
        if (before.meaning() != null && after.meaning() != null) {
            return Objects.equals(meant(before), meant(after));
        }
        return before.number().equals(after.number()) && before.unnamed() == after.unnamed();
    }

    private static Optional<String> meant(FieldValue value) {
        return Optional.ofNullable(value.meaning())
                .map(meaning -> meaning.value().isEmpty() ? meaning.text() : meaning.value());
    }
}
