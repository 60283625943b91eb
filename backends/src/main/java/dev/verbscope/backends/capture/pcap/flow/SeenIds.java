package dev.verbscope.backends.capture.pcap.flow;

import java.util.BitSet;

/** A sender's latest IP ids. A copy has the id of a packet seen before; a late packet has one that was passed over. */
final class SeenIds {
    /** Ids further apart than this say nothing about order. */
    static final int SPAN = 4096;
    /** After a longer silence, ids may have wrapped. */
    static final long NANOS = 20_000_000;

    private static final long AWAITED_NANOS = 1_000_000_000;

    /** When its flow was last in trouble. */
    long neededAt;

    private final BitSet passedOver;
    private int newest;

    /** Every id up to this one counts as seen. */
    SeenIds(int newest) {
        this(newest, new BitSet());
    }

    private SeenIds(int newest, BitSet passedOver) {
        this.newest = newest;
        this.passedOver = passedOver;
    }

    /** Whether an id this far behind the newest left no later. A packet that is known to be absent gets more time. */
    static boolean earlier(int behind, long silence, boolean absent) {
        return behind >= 0 && behind < SPAN && silence < (absent ? AWAITED_NANOS : NANOS);
    }

    /** How many ids before the newest this one was given out; negative if it is newer still. */
    int behind(int id) {
        return (short) (newest - id);
    }

    /** Notes a packet that left after all the others. */
    void advance(int id) {
        int from = (newest + 1) % SPAN;
        int to = from + Math.min((id - newest - 1) & 0xffff, SPAN);
        passedOver.set(from, Math.min(to, SPAN));
        passedOver.set(0, Math.max(0, to - SPAN));
        passedOver.clear(id % SPAN);
        newest = id;
    }

    /** Notes a packet that left before the newest, and tells whether this is the first sight of it. */
    boolean turnsUp(int id) {
        boolean awaited = passedOver.get(id % SPAN);
        passedOver.clear(id % SPAN);
        return awaited;
    }

    SeenIds copy() {
        var copy = new SeenIds(newest, (BitSet) passedOver.clone());
        copy.neededAt = neededAt;
        return copy;
    }
}
