package dev.verbscope.backends.capture.dump;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Where a dump's rows lie. hexdump counts in hex and od in octal or decimal, in rows that look alike, so every radix
 * stays a candidate until a row rules it out.
 */
final class Offsets {
    /** The widest hole that is taken for lost rows, and not for the start of another dump. */
    private static final int WIDEST_HOLE = 4096;

    /** Rows that follow one another. {@code repeat} is the length of the row that a "*" before them stood for. */
    private record Run(String offset, int from, int repeat) {}

    private final List<Run> runs = new ArrayList<>();
    private List<Integer> radices;
    private String last;

    Offsets(String first, List<Integer> candidates) {
        radices = candidates.stream().filter(radix -> fits(first, radix)).toList();
        last = first;
        runs.add(new Run(first, 0, 0));
    }

    int digits() {
        return runs.getFirst().offset().length();
    }

    long start() {
        return Long.parseUnsignedLong(runs.getFirst().offset(), radices.getFirst());
    }

    /** The distance from the first row to the last. */
    long span() {
        return Long.parseUnsignedLong(last, radices.getFirst()) - start();
    }

    /** Whether a row at this offset comes straight after the last one, which had {@code length} bytes. */
    boolean follows(String offset, int length) {
        return !radicesWhere(offset, length, length, 1).isEmpty();
    }

    /** Whether whole rows lie between the last one and this: lost ones, or any number of repeated ones. */
    boolean skips(String offset, int length, boolean repeated) {
        return !radicesWhere(offset, length, repeated ? Long.MAX_VALUE : WIDEST_HOLE, length)
                .isEmpty();
    }

    /** Takes a row that {@link #follows} or {@link #skips}, and whose bytes start at {@code from}. */
    void add(String offset, int length, int from, boolean repeated) {
        if (!repeated && follows(offset, length)) {
            radices = radicesWhere(offset, length, length, 1);
        } else {
            // A "*" stands for at least one row, which tells hex from octal where it can.
            List<Integer> wide = radicesWhere(offset, 2L * length, Long.MAX_VALUE, length);
            radices = repeated && !wide.isEmpty() ? wide : radicesWhere(offset, length, Long.MAX_VALUE, length);
            runs.add(new Run(offset, from, repeated ? length : 0));
        }
        last = offset;
    }

    /** Takes a row that comes after one whose end was lost. */
    void shortRow(String offset, int from) {
        radices = radicesWhere(offset, 1, Long.MAX_VALUE, 1);
        runs.add(new Run(offset, from, 0));
        last = offset;
    }

    /** Takes the lone offset with which hexdump and od end, and returns whether it can be that. */
    boolean end(String offset, int length, int from, boolean repeated, int group) {
        List<Integer> left = radicesWhere(offset, length, repeated ? Long.MAX_VALUE : length, length);
        // The last word may be padded. A decimal 16 is also an octal 14, so the reading that keeps most bytes wins.
        for (int kept = length - 1; left.isEmpty() && !repeated && kept > length - group; kept--) {
            left = radicesWhere(offset, kept, kept, 1);
        }
        if (!left.isEmpty()) {
            radices = left;
            runs.add(new Run(offset, from, repeated ? length : 0));
        }
        return !left.isEmpty();
    }

    private List<Integer> radicesWhere(String offset, long least, long most, int step) {
        var left = new ArrayList<Integer>(radices.size());
        for (int radix : radices) {
            if (fits(offset, radix)) {
                long distance = Long.parseUnsignedLong(offset, radix) - Long.parseUnsignedLong(last, radix);
                if (distance >= least && distance <= most && distance % step == 0) {
                    left.add(radix);
                }
            }
        }
        return left;
    }

    private static boolean fits(String offset, int radix) {
        return radix == 16 || offset.chars().allMatch(digit -> Character.digit(digit, radix) >= 0);
    }

    /** Puts the rows' bytes, which lie end to end in {@code packed}, in their places, and notes what is lost. */
    Bytes spread(byte[] packed, long line, List<String> notes) {
        int radix = radices.getFirst();
        if (radices.size() > 1 && runs.stream().anyMatch(run -> run.repeat() > 0)) {
            List<String> names = radices.stream()
                    .map(each -> each == 16 ? "hex" : each == 8 ? "octal" : "decimal")
                    .toList();
            notes.add(
                    "The offsets could be " + Words.list(names, "or") + ", and were read as " + names.getFirst() + ".");
        }
        long size =
                place(runs.getLast(), radix) + packed.length - runs.getLast().from();
        if (size > DumpFinder.LARGEST || size < 0) {
            throw new InputException(
                    "", line, "this dump is larger than the limit of " + Quantities.bytes(DumpFinder.LARGEST));
        }
        var bytes = new byte[(int) size];
        var missing = new BitSet();
        int filled = 0;
        for (int index = 0; index < runs.size(); index++) {
            Run run = runs.get(index);
            int at = (int) place(run, radix);
            for (int hole = filled; hole < at && run.repeat() > 0; hole++) {
                bytes[hole] = bytes[hole - run.repeat()];
            }
            if (at > filled && run.repeat() == 0) {
                missing.set(filled, at);
            }
            int end = index + 1 < runs.size() ? runs.get(index + 1).from() : packed.length;
            int count = Math.min(end - run.from(), bytes.length - at);
            System.arraycopy(packed, run.from(), bytes, at, count);
            filled = at + count;
        }
        return Bytes.of(bytes).withMissing(missing);
    }

    private long place(Run run, int radix) {
        return Long.parseUnsignedLong(run.offset(), radix) - start();
    }
}
