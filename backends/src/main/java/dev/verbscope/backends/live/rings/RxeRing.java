package dev.verbscope.backends.live.rings;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.SlotStatus;
import dev.verbscope.model.timeline.Unit;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads one {@code struct rxe_queue_buf} that the kernel and its owner may both be writing to. */
final class RxeRing {
    static final int LOG2_ELEM_SIZE = 0;
    static final int INDEX_MASK = 4;
    static final int PRODUCER_INDEX = 128;
    static final int CONSUMER_INDEX = 256;
    static final int DATA = 384;

    /** A larger mapping is not copied. */
    static final long LARGEST = 64L << 20;

    private static final int TRIES = 4;

    private RxeRing() {}

    /**
     * Copies the ring until two copies agree. If they never do, the slots that differ between the last two are shown
     * as unknown and without their bytes, since either copy may be half of one entry and half of another.
     *
     * @param copies gives a fresh copy, lowest address first, or null if the ring has gone
     * @param earlier the ring as last read, with which the new one shares the pages that are the same
     * @return null if the ring has gone, or is none
     */
    static @Nullable Ring read(
            Supplier<@Nullable ByteBuffer> copies, String name, SlotKind kind, boolean keys, @Nullable Ring earlier) {
        ByteBuffer before = null;
        ByteBuffer latest = copies.get();
        for (int tries = 1; tries < TRIES && latest != null && !latest.equals(before); tries++) {
            before = latest;
            latest = copies.get();
        }
        if (before == null || latest == null || latest.limit() < DATA) {
            return null;
        }
        int log2 = latest.getInt(LOG2_ELEM_SIZE);
        long slots = Integer.toUnsignedLong(latest.getInt(INDEX_MASK)) + 1;
        if (log2 < 0
                || log2 > 20
                || Long.bitCount(slots) != 1
                || DATA + (slots << log2) > latest.limit()
                || 1 << log2 < kind.leastBytes()) {
            return null;
        }
        return describe(name, kind, keys, before, latest, (int) slots, 1 << log2, earlier);
    }

    private static Ring describe(
            String name,
            SlotKind kind,
            boolean keys,
            ByteBuffer before,
            ByteBuffer latest,
            int slots,
            int size,
            @Nullable Ring earlier) {
        int mask = slots - 1;
        int producer = latest.getInt(PRODUCER_INDEX) & mask;
        int consumer = latest.getInt(CONSUMER_INDEX) & mask;
        int depth = (producer - consumer) & mask;
        var data = new byte[slots * size];
        var dataBefore = new byte[data.length];
        latest.get(DATA, data);
        before.get(DATA, dataBefore);
        ByteBuffer entries = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
        var blank = new byte[size];
        var missing = new BitSet();
        var spans = new ArrayList<Ring.Span>();
        for (int slot = 0; slot < slots; slot++) {
            int at = slot * size;
            boolean waiting = ((slot - consumer) & mask) < depth;
            SlotStatus status;
            if (!Arrays.equals(data, at, at + size, dataBefore, at, at + size)) {
                status = SlotStatus.UNKNOWN;
                missing.set(at, at + size);
            } else if (!waiting && Arrays.equals(data, at, at + size, blank, 0, size)) {
                continue;
            } else {
                status = waiting ? kind.waiting(entries, at) : SlotStatus.DONE;
                if (!keys) {
                    kind.markPrivate(entries, at, size, missing);
                }
            }
            extend(spans, slot, status);
        }
        for (int from = missing.nextSetBit(0), to; from >= 0; from = missing.nextSetBit(to)) {
            to = missing.nextClearBit(from);
            Arrays.fill(data, from, to, (byte) 0);
        }
        Values.Builder indices = Values.builder()
                .put(Ring.PRODUCER, producer, Unit.NUMBER)
                .put(Ring.CONSUMER, consumer, Unit.NUMBER)
                .put(Ring.LAP, new Value.Unknown("rxe's indices wrap with the ring, and count no laps"))
                .put(Keys.DEPTH, depth, Unit.COUNT);
        if (!keys) {
            indices.put(Keys.NOTE, "Keys and inline data are left out unless asked for.");
        }
        Ring ring = new Ring(
                name,
                kind.layout(),
                slots,
                size,
                (earlier == null ? Bytes.EMPTY : earlier.contents())
                        .updated(data)
                        .withMissing(missing),
                indices.build(),
                spans);
        return earlier != null && ring.equals(earlier) ? earlier : ring;
    }

    private static void extend(List<Ring.Span> spans, int slot, SlotStatus status) {
        Ring.Span last = spans.isEmpty() ? null : spans.getLast();
        if (last != null && last.status() == status && last.first() + last.count() == slot) {
            spans.set(spans.size() - 1, new Ring.Span(last.first(), last.count() + 1, status));
        } else {
            spans.add(new Ring.Span(slot, 1, status));
        }
    }
}
