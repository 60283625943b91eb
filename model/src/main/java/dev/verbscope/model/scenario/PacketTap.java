package dev.verbscope.model.scenario;

import dev.verbscope.model.wire.Headers;
import dev.verbscope.model.wire.Route;

/** Sees the packets of a simulation. Neither headers nor payload may be kept, since they are used again. */
public interface PacketTap {
    /** A packet left one side for another. Packets are numbered from 0 in this order. */
    default void sent(long number, long time, int from, int to, Route route, Headers headers, byte[] payload) {}

    /** A packet met its fate; a duplicated one does so twice. */
    default void moved(long number, Fate fate) {}
}
