package dev.verbscope.model.layout;

import static dev.verbscope.model.layout.Concern.Level.NOTE;
import static dev.verbscope.model.layout.Concern.Level.WARNING;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** Finds what is doubtful in decoded bytes. A check that needs a missing byte says nothing. */
public final class Checks {
    private static final int LISTED_BYTES = 8;

    private Checks() {}

    /** Fields that contradict each other, values without a name, and reserved bits that are set. */
    public static List<Concern> of(Decoded decoded) {
        var concerns = new ArrayList<Concern>();
        BitSet set = setBits(decoded);
        if (set.isEmpty()) {
            return concerns; // A slot that was never written is not a faulty one.
        }
        for (Layout.Rule rule : decoded.layout().rules()) {
            if (!rule.message().isEmpty() && rule.brokenBy(decoded.bytes())) {
                List<String> fields = rule.expected().inputs().stream()
                        .map(Expression.Input::name)
                        .toList();
                concerns.add(new Concern(WARNING, rule.message(), fields));
            }
        }
        for (FieldValue row : decoded.rows()) {
            if (row.unnamed() && row.number().orElse(0) != 0) {
                String value = Long.toUnsignedString(row.number().orElse(0));
                concerns.add(Concern.of(
                        WARNING, row.name() + " is " + value + ", a value that the driver has no name for.", row));
            }
        }
        BitSet reserved = reservedBits(decoded);
        if (!reserved.isEmpty()) {
            boolean device = decoded.layout().writtenByDevice();
            String cause = device
                    ? "The device may use them for itself."
                    : "These may be the bytes of another layout or driver version.";
            concerns.add(new Concern(
                    device ? NOTE : WARNING, "Reserved bits are set in " + places(reserved) + ". " + cause, List.of()));
        }
        return concerns;
    }

    /** The set {@link Bits#memoryBit memory bits} that no field has, under any condition. */
    public static BitSet reservedBits(Decoded decoded) {
        var named = new BitSet();
        decoded.layout().fields().forEach(field -> field.markIn(named));
        BitSet set = setBits(decoded);
        set.andNot(named);
        return set;
    }

    private static BitSet setBits(Decoded decoded) {
        Bytes bytes = decoded.bytes();
        return BitSet.valueOf(bytes.toArray(0, decoded.length()));
    }

    private static String places(BitSet bits) {
        List<Integer> offsets =
                bits.stream().map(bit -> bit / 8).distinct().boxed().toList();
        var places = new ArrayList<String>();
        for (int offset : offsets.subList(0, Math.min(LISTED_BYTES, offsets.size()))) {
            places.add("%d (0x%02x)"
                    .formatted(offset, bits.get(8 * offset, 8 * offset + 8).toByteArray()[0]));
        }
        if (offsets.size() > LISTED_BYTES) {
            places.add((offsets.size() - LISTED_BYTES) + " more");
        }
        return (offsets.size() == 1 ? "byte " : "bytes ") + Words.list(places, "and");
    }

    /** What does not match between the contexts of the two ends of a connection, called A and B. */
    public static List<Concern> connection(Decoded a, Decoded b) {
        return Connection.check(new Connection.End("A", a, Map.of()), new Connection.End("B", b, Map.of()));
    }

    /**
     * Where a context does not hold what the caller asked for. That can only be told from outside: the bytes of an
     * RNR timer that was ORed with another, or of a read limit that fell back to the least, look like any others.
     *
     * @param requested verbs attributes, with the path MTU in bytes
     */
    public static List<Concern> requested(Decoded context, Map<Role, Long> requested) {
        var concerns = new ArrayList<Concern>();
        for (Role role : Role.values()) {
            Long wanted = requested.get(role);
            FieldValue field = context.find(role).orElse(null);
            if (wanted == null
                    || field == null
                    || field.quantity().isEmpty()
                    || role == Role.STATE
                    || role == Role.QP_TYPE) {
                continue;
            }
            long held = field.quantity().getAsLong();
            boolean roundedUp = role == Role.MAX_RD_ATOMIC || role == Role.MAX_DEST_RD_ATOMIC;
            if (roundedUp ? held < wanted : held != wanted) {
                String message = "%s was requested as %d, but %s holds %d. %s"
                        .formatted(
                                role.keyword(),
                                wanted,
                                field.name(),
                                held,
                                field.field().doc());
                concerns.add(Concern.of(WARNING, message.strip(), field));
            }
        }
        return concerns;
    }
}
