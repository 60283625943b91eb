package dev.verbscope.model.scenario;

import dev.verbscope.model.wire.Headers;
import dev.verbscope.model.wire.Route;

/** Sees the packets of a simulation. It must change nothing that it is shown. */
public interface PacketTap {
    /** A packet left one side for another. Packets are numbered from 0 in this order. Its payload starts at the offset. */
    default void sent(
            long number, long time, int from, int to, Route route, Headers headers, byte[] payload, int offset) {}

    /** A packet met its fate; a duplicated one does so twice. */
    default void moved(long number, Fate fate) {}
}
