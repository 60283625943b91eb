package dev.verbscope.backends.capture.pcap;

import dev.verbscope.backends.capture.pcap.flow.Direction;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.wire.Psn;

/** Which event last carried a PSN in a direction. It has a fixed size, and so forgets the old ones. */
final class RecentRequests {
    private static final int SLOTS = 1 << 17;

    /** Keys and events in turn. */
    private final long[] table = new long[2 * SLOTS];

    void put(Direction direction, int psn, long event) {
        int at = slot(direction, psn);
        table[at] = key(direction, psn);
        table[at + 1] = event;
    }

    long find(Direction direction, int psn) {
        int at = slot(direction, psn);
        return table[at] == key(direction, psn) ? table[at + 1] : Event.NO_CAUSE;
    }

    private static long key(Direction direction, int psn) {
        return (direction.number + 1L) << 24 | (psn & Psn.MASK);
    }

    private static int slot(Direction direction, int psn) {
        return 2 * ((direction.number * 0x9e37_79b9 + psn) & (SLOTS - 1));
    }
}
