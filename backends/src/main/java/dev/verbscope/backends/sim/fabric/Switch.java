package dev.verbscope.backends.sim.fabric;

import dev.verbscope.backends.sim.core.World;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.scenario.Fate;
import dev.verbscope.model.scenario.Node;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.scenario.Side;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Unit;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.timeline.packet.Symptom;
import dev.verbscope.model.timeline.packet.WireKeys;
import dev.verbscope.model.wire.Headers;
import dev.verbscope.model.wire.Operation;
import java.util.List;

/**
 * One store-and-forward switch with a port for each side, and a first-in, first-out queue before each port. Such a
 * queue drains at a known rate, so a packet's whole way is worked out when it is sent, and the switch needs no timer.
 */
final class Switch extends Links {
    private static final ObjectId ID = new ObjectId(null, ObjectKind.SWITCH, "switch");
    /** The fabric is the world's first part, and the ports follow it. */
    private static final int FIRST_PORT = HANDLE + 1;

    private static final int MARKING = 8;

    private final List<Side> sides;
    private final long queueBytes;
    private final long markFrom;
    private final long markAllFrom;
    private final double markChance;
    private final boolean pfc;
    private final long pauseAbove;
    private final long resumeBelow;

    private long marks;
    private long pauses;
    private long drops;

    Switch(Scenario scenario) {
        super(scenario);
        sides = scenario.sides();
        Node own = scenario.setup().get("switch");
        queueBytes = own.get("queue_kib").scaled(1024, 4096 << 10);
        markAllFrom = own.get("ecn_max_kib")
                .scaled(1024, Math.max(200 << 10, own.get("ecn_min_kib").scaled(1024, 0)));
        markFrom = own.get("ecn_min_kib").scaled(1024, Math.min(5 << 10, markAllFrom));
        markChance = number(own, "ecn_probability", 0.01);
        pfc = own.get("pfc").flag(false);
        pauseAbove = own.get("pfc_pause_kib").scaled(1024, 96 << 10);
        resumeBelow = Math.max(0, pauseAbove - Math.max(pauseAbove / 8, 8 << 10));
        if (markFrom > markAllFrom) {
            throw own.get("ecn_min_kib").error("ecn_min_kib must not be above ecn_max_kib");
        }
    }

    @Override
    public void opened() {
        sides.forEach(side -> world.add(new SwitchPort(ID, side, gigabits(side.index()))));
    }

    @Override
    public long latencyNanos() {
        return 2 * delayNanos;
    }

    @Override
    protected long crossed(Packet packet, long arrival) {
        if (packet.fate == Fate.DROPPED) {
            return arrival;
        }
        SwitchPort out = port(packet.to);
        long bytes = bits(packet) / Byte.SIZE;
        if (packet.opcode.operation() == Operation.CNP) {
            // Notifications have a priority of their own, so that they do not wait in the queue that they are to
            // shorten.
            return arrival + (long) Math.ceil(out.nanosFor(bytes)) + delayNanos;
        }
        long ahead = out.depthAt(arrival);
        if (!pfc && ahead + bytes > queueBytes) {
            out.drops++;
            drops++;
            packet.fate = Fate.DROPPED;
            packet.overflowed = true;
            return arrival;
        }
        if (packet.ecn == Headers.ECT && ahead > markFrom && chance(packet, MARKING) < markingChance(ahead)) {
            packet.ecn = Headers.CONGESTED;
            out.marks++;
            marks++;
        }
        long leaves = out.enqueue(bytes, arrival);
        if (packet.payload > 0) {
            packet.load = out.load(4 * delayNanos);
            if (pfc) {
                hold(packet, bytes, arrival, leaves);
            }
        }
        return leaves + delayNanos;
    }

    /** RED, as DCQCN's paper has it. */
    private double markingChance(long depth) {
        return depth >= markAllFrom ? 1 : markChance * (double) (depth - markFrom) / (double) (markAllFrom - markFrom);
    }

    /** PFC counts a packet against the port that it came in by. A pause and its end each take a delay to arrive. */
    private void hold(Packet packet, long bytes, long arrival, long leaves) {
        SwitchPort in = port(packet.from);
        long held = in.hold(bytes, arrival, leaves);
        boolean paused = world.now() < in.resumeAt;
        if (paused || held > pauseAbove) {
            in.resumeAt = Math.max(arrival, in.timeWhenHolding(resumeBelow)) + delayNanos;
        }
        if (!paused && held > pauseAbove) {
            in.pauseFrom = arrival + delayNanos;
            in.pauses++;
            pauses++;
            long cause = world.cause;
            world.cause = packet.event;
            if (world.count(EventKind.NOTE, Severity.NOTICE)) {
                world.emit(world.event(
                        in.id(),
                        "PFC will pause " + sides.get(packet.from).name() + ": the switch holds "
                                + Quantities.bytes(held) + " of its packets"));
            }
            world.cause = cause;
        }
    }

    @Override
    protected long freeAt(int side) {
        long free = super.freeAt(side);
        if (!pfc) {
            return free;
        }
        SwitchPort in = world.read(FIRST_PORT + side, SwitchPort.class);
        return Math.max(free, world.now()) >= in.pauseFrom ? Math.max(free, in.resumeAt) : free;
    }

    @Override
    protected void landed(Packet packet, Fate fate) {
        port(packet.to).look(world.now());
    }

    private SwitchPort port(int side) {
        return world.edit(FIRST_PORT + side, SwitchPort.class);
    }

    @Override
    public ObjectId id() {
        return ID;
    }

    @Override
    public ObjectState describe(World reader) {
        Values.Builder attributes = Values.builder()
                .put("delay", delayNanos, Unit.NANOSECONDS)
                .put("ecn_min", Value.bytes(markFrom))
                .put("ecn_max", Value.bytes(markAllFrom))
                .put("ecn_probability", Math.round(markChance * 1e6), Unit.PER_MILLION)
                .put("pfc", Value.flag(pfc))
                .put(pfc ? "pfc_pause" : "queue_limit", Value.bytes(pfc ? pauseAbove : queueBytes))
                .put(
                        Keys.NOTE,
                        "A model of a switch, and no vendor's: one queue for each port, and no latency of its own.");
        return ObjectState.of(ID, attributes.build()).withCounters(counters(marks, pauses, drops));
    }

    static Values counters(long marks, long pauses, long drops) {
        return Values.builder()
                .put(Symptom.CONGESTION_MARK.counter(), Value.count(marks))
                .put(WireKeys.PAUSES, Value.count(pauses))
                .put("queue_drops", Value.count(drops))
                .build();
    }
}
