package dev.verbscope.backends.sim.congestion;

import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;

/**
 * Our stand-in for HC3, of which only the parameters are published: a target load, a gain, the base round trip and a
 * number of additive stages. They are nearly those of HPCC (SIGCOMM 2019), so this is its window rule, told the load
 * of the receiver's port with each answer.
 */
final class Hc3 extends Context {
    private static final double TARGET_LOAD = 0.95;
    private static final double GAIN = 0.2;
    private static final int MOST_STAGES = 5;
    /** The flows whose additive steps together just fill the spare 5%. */
    private static final int EXPECTED_FLOWS = 12;

    private final Path path;
    private final double step;
    private double window;
    /** The window from which each answer's is worked out; it moves once in a round trip. */
    private double reference;

    private double load = TARGET_LOAD;
    private int stage;
    private long packetsSent;
    private long packetsAnswered;
    private long roundEnds;

    Hc3(Path path) {
        super(path.gigabits());
        this.path = path;
        window = reference = path.bytesInFlight();
        step = window * (1 - TARGET_LOAD) / EXPECTED_FLOWS;
    }

    @Override
    double rate() {
        return Byte.SIZE * window / path.roundTripNanos();
    }

    @Override
    boolean open(int inFlight) {
        if (inFlight <= 0) {
            packetsAnswered = packetsSent;
        }
        return inFlight * path.packetBytes() < window;
    }

    @Override
    void count(Packet packet) {
        packetsSent += packet.opcode.request() ? 1 : 0;
    }

    @Override
    void answered(Packet answer, boolean marked) {
        // With few packets in a round trip, each answer must weigh more, or the load would lag by several.
        load += (answer.load - load) * Math.clamp(path.packetBytes() / window, GAIN, 1);
        boolean scales = load >= TARGET_LOAD || stage >= MOST_STAGES;
        double next = (scales ? reference * TARGET_LOAD / Math.max(load, 0.1) : reference) + step;
        window = Math.min(next, path.bytesInFlight());
        if (++packetsAnswered > roundEnds) {
            stage = scales ? 0 : stage + 1;
            reference = window;
            roundEnds = packetsSent;
        }
    }

    @Override
    Values.Builder gauges(Values.Builder gauges) {
        return super.gauges(gauges).put("window", Value.bytes((long) window));
    }
}
