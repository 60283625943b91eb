package dev.verbscope.model.layout;

import dev.verbscope.model.base.Bytes;
import java.util.BitSet;

/**
 * How well a layout explains some bytes: how many fewer bits it takes to write them down with the layout than without.
 *
 * <p>Reserved bits are nearly free when clear and dear when set. A named value costs only the choice among the names,
 * a count is expected to be small, and an address to be aligned. So the right layout, read in the right byte order,
 * gives the shortest description, and layouts of any size and detail compare on one scale.
 */
final class Plausibility {
    // Without a layout, six bytes in ten are taken to be zero and the rest to be anything, or all to be noise.
    private static final double ZERO_BYTE = 0.74;
    private static final double OTHER_BYTE = 9.32;

    private static final double ZERO_DATA = 2.5;
    private static final double OTHER_DATA = 8.3;
    private static final double HUGE_COUNT = 12;
    private static final double ZERO_FIELD = 0.8;
    private static final double CLEAR_FLAG = 0.3;
    private static final double SET_FLAG = 2.4;
    private static final double STRAY_BYTE = 18;
    private static final double STRAY_BYTE_OF_DEVICE = 13;
    private static final double UNKNOWN_VALUE = 10;
    private static final double BROKEN_RULE = 14;
    private static final double MET_HINT = 6;
    private static final double MISSED_HINT = 5;
    private static final double CUT_SHORT = 24;
    private static final double LEFT_OVER = 8;
    /** An id with an @ is a rarer variant of another layout. */
    private static final double VARIANT = 4;

    private final Bytes bytes;
    private final BitSet explained = new BitSet();
    private double cost;
    private double costWithout;
    private int present;

    Plausibility(Decoded decoded, int given) {
        this.bytes = decoded.bytes();
        Layout layout = decoded.layout();
        decoded.tree().forEach(this::field);
        layout.rules().forEach(this::rule);
        for (int at = 0; at < given; at++) {
            if (bytes.known(at)) {
                present++;
                costWithout += bytes.get(at) == 0 ? ZERO_BYTE : OTHER_BYTE;
                remainder(at, layout.writtenByDevice() && at < decoded.length());
            }
        }
        Layout.RingFormat ring = layout.ring();
        if (decoded.length() > given) {
            cost += CUT_SHORT;
        } else if (decoded.length() < given) {
            boolean slot = ring != null
                    && (given == ring.slotBytes() || given <= layout.summary().maxSize());
            cost += slot ? 1 : LEFT_OVER + ZERO_BYTE * (given - decoded.length());
        }
        cost += layout.id().contains("@") ? VARIANT : 0;
    }

    double score() {
        return Math.min(costWithout, 8.0 * present) - cost;
    }

    private void field(FieldValue value) {
        if (value.field().bits() == null && !value.missing()) {
            string(value);
        }
        value.children().forEach(this::field);
        Bits bits = value.field().bits();
        if (value.missing()) {
            // What is left of it is neither evidence for the layout nor against it.
            value.field().memoryBits().stream()
                    .filter(bit -> !explained.get(bit) && value.field().bits() != null)
                    .forEach(bit -> {
                        explained.set(bit);
                        cost += bytes.known(bit / 8) ? (bytes.get(bit / 8) == 0 ? ZERO_BYTE : OTHER_BYTE) / 8 : 0;
                    });
        } else if (bits != null) {
            stored(value, bits);
        }
    }

    /** Fields may overlap, so only the bits that no other has explained count. */
    private void stored(FieldValue value, Bits bits) {
        long raw = value.raw().orElse(0);
        long fresh = 0;
        for (int bit = 0; bit < bits.width(); bit++) {
            fresh |= explained.get(bits.memoryBit(bit)) ? 0 : 1L << bit;
        }
        bits.markIn(explained);
        int width = Long.bitCount(fresh);
        long number = Long.compress(raw, fresh);
        Interpretation interpretation = value.field().interpretation();
        if (width == 0) {
            return;
        }
        if (interpretation.notation() == Notation.FLAGS) {
            long named = 0;
            for (Enumeration.Constant flag : interpretation.names().constants()) {
                named |= 1L << flag.value();
            }
            cost += CLEAR_FLAG * Long.bitCount(fresh & named) + SET_FLAG * Long.bitCount(raw & fresh);
            suspect((raw & fresh & ~named) != 0, UNKNOWN_VALUE);
        } else if (value.meaning() != null && interpretation.enumerated()) {
            cost += Math.min(width, log2(interpretation.names().constants().size()));
        } else {
            cost += number(number, width);
            suspect(
                    raw >>> 56 != 0 && interpretation.notation() != Notation.HEX && interpretation.formula() == null,
                    HUGE_COUNT);
            suspect(value.unnamed(), raw == 0 ? UNKNOWN_VALUE / 2 : UNKNOWN_VALUE);
        }
    }

    /** A number costs the place of its top bit and the bits below that, less a run of zeros at the bottom. */
    private static double number(long value, int width) {
        if (width == 1) {
            return value == 0 ? CLEAR_FLAG : SET_FLAG;
        }
        if (value == 0) {
            return ZERO_FIELD;
        }
        int length = 64 - Long.numberOfLeadingZeros(value);
        int aligned = Long.numberOfTrailingZeros(value);
        double below = Math.min(length - 1, length - 1 - aligned + log2(width));
        return 2 + Math.min(width, log2(width) + below);
    }

    private void string(FieldValue value) {
        var offsets = value.field().interpretation().offsetsIn(bytes);
        // An address is derived from stored fields, which explain its bytes better; only plain data has none.
        if (offsets != null
                && value.field().interpretation().notation() == Notation.DATA
                && offsets.stream().anyMatch(at -> bytes.get(at) != 0)) {
            for (int at : offsets) {
                cost += explained.get(8 * at) || !bytes.known(at) ? 0 : bytes.get(at) == 0 ? ZERO_DATA : OTHER_DATA;
                explained.set(8 * at, 8 * at + 8);
            }
        }
    }

    private void rule(Layout.Rule rule) {
        boolean hint = rule.message().isEmpty();
        if (rule.brokenBy(bytes)) {
            suspect(true, hint ? MISSED_HINT : BROKEN_RULE);
        } else if (hint && rule.when().holds(bytes) && rule.expected().holds(bytes)) {
            cost -= MET_HINT;
        }
    }

    private void remainder(int at, boolean ofDevice) {
        for (int bit = 0; bit < 8; bit++) {
            if ((bytes.get(at) >> bit & 1) != 0 && !explained.get(8 * at + bit)) {
                cost += ofDevice ? STRAY_BYTE_OF_DEVICE : STRAY_BYTE;
                return;
            }
        }
    }

    private void suspect(boolean odd, double penalty) {
        if (odd) {
            cost += penalty;
        }
    }

    private static double log2(int number) {
        return Math.log(number) / Math.log(2);
    }
}
