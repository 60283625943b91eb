package dev.verbscope.backends.sim.congestion;

import dev.verbscope.backends.sim.fabric.Fabric;

/**
 * What a window needs to know of an idle path.
 *
 * @param packetBytes what a full packet takes on the wire
 */
record Path(double gigabits, double roundTripNanos, double packetBytes) {
    /** Ethernet's framing, and the IP, UDP and base transport headers with the ICRC. */
    private static final int OVERHEAD = 82;

    static Path of(Fabric fabric, int side, int mtu) {
        double gigabits = fabric.gigabits(side);
        // A switch stores and forwards, so a packet and its answer are each sent twice.
        double sending = 2.0 * Byte.SIZE * (mtu + 2 * OVERHEAD) / gigabits;
        return new Path(gigabits, 2.0 * (double) fabric.latencyNanos() + sending, mtu + OVERHEAD);
    }

    /** What keeps the link full. */
    double bytesInFlight() {
        return gigabits * roundTripNanos / Byte.SIZE;
    }
}
