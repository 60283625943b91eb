package dev.verbscope.model.scenario;

import org.jspecify.annotations.Nullable;

/** An operation under way. */
final class Doing {
    static final long UNSET = -1;

    final Op op;
    final long start;
    long turns;
    long packets;
    /** When it gives up waiting for a packet. */
    long quietAt = UNSET;

    Doing(Op op, long start) {
        this.op = op;
        this.start = start;
    }

    static @Nullable Doing copy(@Nullable Doing from) {
        if (from == null) {
            return null;
        }
        var copy = new Doing(from.op, from.start);
        copy.turns = from.turns;
        copy.packets = from.packets;
        copy.quietAt = from.quietAt;
        return copy;
    }
}
