package dev.verbscope.model.diagnose.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Looks for hundreds of phrases at once, in any letter case, without reading most of a line twice. A phrase is at least
 * {@link #SHORTEST} bytes long, so a window of six bytes that moves four at a time must fall within it once.
 */
final class Anchors {
    static final int SHORTEST = 9;

    private static final int WINDOW = 6;
    private static final int STRIDE = SHORTEST - WINDOW + 1;
    private static final int BITS = 16;
    private static final long FOLD = 0x2020_2020_2020L;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private record Entry(
            String phrase, int offset, int owner, @Nullable Entry next) {}

    private final long[] used = new long[1 << (BITS - 6)];
    private final List<@Nullable Entry> entries = new ArrayList<>(Arrays.asList(new Entry[1 << BITS]));

    void add(String phrase, int owner) {
        if (phrase.length() < SHORTEST) {
            throw new IllegalArgumentException("\"" + phrase + "\" is too short to find a message by");
        }
        byte[] padded = Arrays.copyOf(phrase.getBytes(UTF_8), phrase.length() + Long.BYTES);
        for (int offset = 0; offset < STRIDE; offset++) {
            int slot = slot(padded, offset);
            used[slot >>> 6] |= 1L << slot;
            entries.set(slot, new Entry(phrase, offset, owner, entries.get(slot)));
        }
    }

    /** The owners of the phrases in a range of bytes, or null if there are none. */
    @Nullable
    BitSet find(byte[] bytes, int from, int to) {
        if (to + Long.BYTES > bytes.length) {
            return find(Arrays.copyOfRange(bytes, from, to + Long.BYTES), 0, to - from);
        }
        BitSet owners = null;
        for (int at = from; at + WINDOW <= to; at += STRIDE) {
            int slot = slot(bytes, at);
            if ((used[slot >>> 6] & (1L << slot)) == 0) {
                continue;
            }
            for (Entry entry = entries.get(slot); entry != null; entry = entry.next()) {
                int start = at - entry.offset();
                if (start >= from && start + entry.phrase().length() <= to && same(bytes, start, entry.phrase())) {
                    owners = owners == null ? new BitSet() : owners;
                    owners.set(entry.owner());
                }
            }
        }
        return owners;
    }

    private static int slot(byte[] bytes, int at) {
        long window = ((long) WORDS.get(bytes, at) | FOLD) << 16;
        return (int) ((window * 0x9e3779b97f4a7c15L) >>> (Long.SIZE - BITS));
    }

    private static boolean same(byte[] bytes, int start, String phrase) {
        for (int at = phrase.length() - 1; at >= 0; at--) {
            if ((bytes[start + at] | 0x20) != (phrase.charAt(at) | 0x20)) {
                return false;
            }
        }
        return true;
    }
}
