package dev.verbscope.backends.sim.fabric;

import dev.verbscope.backends.sim.core.Part;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.model.scenario.Side;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Unit;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.Arrays;

/** A switch's port to one side: the queue of what goes to it, and PFC's account of what came from it. */
final class SwitchPort extends Part {
    /** The time over which it averages its load, so that every sender is told much the same. */
    private static final double AVERAGING_NANOS = 4000;

    long marks;
    long pauses;
    long drops;
    /** The side may start no packet from the first of these times until the second. */
    long pauseFrom = NEVER;

    long resumeAt;

    private final ObjectId id;
    private final String side;
    private final double gigabits;

    private double busyUntil;
    private double busyShare;
    private double meanWaiting;
    /** As last looked at, since the state shown may change only with an event. */
    private long depth;

    private long deepest;

    /** The packets from this side that are still in the switch: when each leaves and its bytes, earliest first. */
    private long[] held = {};

    private int first;
    private int end;
    private long heldBytes;

    SwitchPort(ObjectId owner, Side side, double gigabits) {
        id = owner.child(ObjectKind.PORT, side.index() + 1);
        this.side = side.name();
        this.gigabits = gigabits;
    }

    double nanosFor(long bytes) {
        return (double) (Byte.SIZE * bytes) / gigabits;
    }

    /** The bytes that wait or are being sent at a time, of those queued so far. */
    long depthAt(long time) {
        return (long) Math.max(0, (busyUntil - (double) time) * gigabits / Byte.SIZE);
    }

    void look(long time) {
        depth = Math.min(depth, depthAt(time));
    }

    /** Returns when the packet's last bit leaves. */
    long enqueue(long bytes, long arrival) {
        double idle = Math.max(0, (double) arrival - busyUntil);
        double busy = nanosFor(bytes);
        double weight = Math.min(1, (idle + busy) / AVERAGING_NANOS);
        depth = depthAt(arrival);
        busyShare += (busy / (idle + busy) - busyShare) * weight;
        meanWaiting += ((double) Math.max(0, depth - bytes) - meanWaiting) * weight;
        deepest = Math.max(deepest, depth);
        busyUntil += idle + busy;
        return (long) Math.ceil(busyUntil);
    }

    /** How much is asked of it, where 1 is just full: its busy share, plus its queue in round trips. */
    float load(long roundTripNanos) {
        return (float) (busyShare + nanosFor((long) meanWaiting) / Math.max(AVERAGING_NANOS, (double) roundTripNanos));
    }

    /** Counts a packet from this side until it leaves, and returns all the bytes so counted at its arrival. */
    long hold(long bytes, long arrival, long leaves) {
        for (; first < end && held[first] <= arrival; first += 2) {
            heldBytes -= held[first + 1];
        }
        if (end == held.length) {
            compact(end - first + 8);
        }
        int at = end;
        for (; at > first && held[at - 2] > leaves; at -= 2) {
            System.arraycopy(held, at - 2, held, at, 2);
        }
        held[at] = leaves;
        held[at + 1] = bytes;
        end += 2;
        heldBytes += bytes;
        return heldBytes;
    }

    /** When no more than so many of this side's bytes are left. */
    long timeWhenHolding(long bytes) {
        long time = 0;
        long left = heldBytes;
        for (int at = first; at < end && left > bytes; at += 2) {
            time = held[at];
            left -= held[at + 1];
        }
        return time;
    }

    private void compact(int room) {
        held = Arrays.copyOfRange(held, first, end + room);
        end -= first;
        first = 0;
    }

    @Override
    public ObjectId id() {
        return id;
    }

    @Override
    public ObjectState describe(World reader) {
        Values attributes = Values.builder()
                .put(Keys.NAME, "to " + side)
                .put(Keys.PEER, ObjectId.host(side))
                .put("speed", (long) (gigabits * 1e9), Unit.BITS_PER_SECOND)
                .put("deepest_queue", Value.bytes(deepest))
                .build();
        return ObjectState.of(id, attributes)
                .withCounters(Switch.counters(marks, pauses, drops))
                .withGauges(Values.of("queue_depth", Value.bytes(depth)));
    }

    @Override
    protected void unshare() {
        compact(end == first ? 0 : 8);
    }

    @Override
    protected long freeze() {
        return 160 + 8L * held.length;
    }
}
