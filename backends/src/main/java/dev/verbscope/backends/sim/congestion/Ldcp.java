package dev.verbscope.backends.sim.congestion;

import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;

/** A window in packets that every acknowledgement moves, and that may fall below one. */
final class Ldcp extends Context {
    // The values that openEuler's guide to hns recommends.
    private static final double ALPHA = 1;
    private static final double BETA = 0.5;
    private static final double GAMMA = 0.25;
    private static final double ETA = 0.5;

    private static final int ANSWERS_FOR_A_RATE = 64;

    private final Path path;
    private final double largest;
    private double window;
    /** A window allows no one rate, since the round trip grows with the queue; this is what the answers show. */
    private double achieved;

    private long measuredFrom = NEVER;
    private int answers;

    /** It starts at the link's speed, and never grows beyond twice what that needs. */
    Ldcp(Path path) {
        super(path.gigabits());
        this.path = path;
        window = Math.ceil(path.bytesInFlight() / path.packetBytes());
        largest = 2 * window;
        achieved = lineRate;
    }

    @Override
    double rate() {
        return achieved;
    }

    @Override
    boolean open(int inFlight) {
        return inFlight <= 0 || inFlight + 1 <= window;
    }

    /** Acknowledgements clock a whole window; one below a packet needs a timer. */
    @Override
    double gap(long bits) {
        return window < 1 ? path.roundTripNanos() / window : 0;
    }

    @Override
    void answered(Packet answer, boolean marked) {
        if (measuredFrom == NEVER) {
            measuredFrom = world.now();
        } else if (++answers >= ANSWERS_FOR_A_RATE && world.now() > measuredFrom) {
            achieved = Math.min(
                    lineRate, answers * Byte.SIZE * path.packetBytes() / (double) (world.now() - measuredFrom));
            measuredFrom = world.now();
            answers = 0;
        }
        if (window >= 1) {
            window = marked ? window - BETA : Math.min(largest, window + ALPHA / window);
        } else {
            window = marked ? Math.max(GAMMA, ETA * window) : window + GAMMA;
        }
    }

    @Override
    Values.Builder gauges(Values.Builder gauges) {
        return super.gauges(gauges).put("window", Value.bytes((long) (window * path.packetBytes())));
    }
}
