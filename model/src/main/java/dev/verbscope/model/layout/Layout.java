package dev.verbscope.model.layout;

import dev.verbscope.model.base.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The description of one structure.
 *
 * @param source the driver and version that the positions come from
 * @param writtenByDevice whether hardware or firmware fills it, and so may use bits that the driver does not name
 * @param length the structure's size in bytes, where its own fields decide that; else null
 * @param ring how entries of this layout are told apart in a ring, if they ever lie in one
 * @param fields the top-level entries, in memory order
 */
public record Layout(
        Summary summary,
        String title,
        String doc,
        String source,
        Kind kind,
        boolean writtenByDevice,
        @Nullable Expression length,
        @Nullable RingFormat ring,
        List<Field> fields,
        List<Rule> rules) {

    /**
     * What is known of a layout without reading all of it.
     *
     * @param size in bytes; the least, if it varies
     * @param logPrefixes what a driver prints before the rows of such a dump
     */
    public record Summary(String id, int size, int maxSize, List<String> logPrefixes) {
        public Summary {
            logPrefixes = List.copyOf(logPrefixes);
        }
    }

    public enum Kind {
        QP_CONTEXT,
        CONTEXT,
        WQE,
        CQE,
        EVENT,
        COMMAND,
        RESPONSE,
        ABI,
        PACKET,
        OTHER;

        /** The spelling in a layout file. */
        public String keyword() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /**
     * How entries lie in a ring.
     *
     * @param slotBytes the usual distance between slots; a longer entry takes several
     * @param owner the stored field that holds the owner, phase or polarity bit, if there is one
     * @param firstLap the owner bit of an entry written on the ring's first lap; it flips on each lap after that
     */
    public record RingFormat(int slotBytes, @Nullable Field owner, int firstLap) {}

    /**
     * Something that ought to be true of the fields.
     *
     * @param message what is wrong when it is not; empty for a hint, which only helps to recognise the layout
     */
    public record Rule(Expression when, Expression expected, String message) {
        boolean brokenBy(Bytes bytes) {
            return when.holds(bytes) && expected.evaluate(bytes).orElse(1) == 0;
        }
    }

    public Layout {
        fields = List.copyOf(fields);
        rules = List.copyOf(rules);
    }

    /** A layout of fixed size that was not read from a layout file. */
    public static Layout of(String id, String title, String source, int size, List<Field> fields) {
        var summary = new Summary(id, size, size, List.of());
        return new Layout(summary, title, "", source, Kind.OTHER, false, null, null, fields, List.of());
    }

    public String id() {
        return summary.id();
    }

    /** In bytes; the least, if it varies. */
    public int size() {
        return summary.size();
    }

    /** How many bytes the structure at the start of these takes. */
    public int lengthOf(Bytes bytes) {
        long stated = length == null ? size() : length.evaluate(bytes).orElse(size());
        return Math.clamp(stated < 0 ? Long.MAX_VALUE : stated, size(), summary.maxSize());
    }

    /** Never fails: fields beyond the end of the bytes are marked as missing. */
    public Decoded decode(Bytes bytes) {
        return new Decoded(this, bytes);
    }

    /** Every entry, whatever its condition, each parent before its children. */
    public List<Field> allFields() {
        var all = new ArrayList<Field>();
        collect(fields, all);
        return all;
    }

    private static void collect(List<Field> fields, List<Field> into) {
        for (Field field : fields) {
            into.add(field);
            collect(field.children(), into);
        }
    }

    public Optional<Field> field(String name) {
        return allFields().stream().filter(field -> field.name().equals(name)).findFirst();
    }

    /**
     * The accessor of a stored field. Look it up once and keep it.
     *
     * @throws IllegalArgumentException if there is no such field
     */
    public Bits bits(String name) {
        return field(name)
                .map(Field::bits)
                .orElseThrow(() -> new IllegalArgumentException(id() + " stores no field " + name));
    }

    /** The value of a field that goes by this name, such as RTS. */
    public long constant(String field, String name) {
        return allFields().stream()
                .filter(each -> each.name().equals(field))
                .flatMap(each -> each.interpretation().names().named(name).stream())
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(id() + " has no value " + name + " for " + field))
                .value();
    }

    @Override
    public String toString() {
        return id();
    }
}
