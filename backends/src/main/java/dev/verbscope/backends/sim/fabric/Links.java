package dev.verbscope.backends.sim.fabric;

import dev.verbscope.backends.sim.core.IntQueue;
import dev.verbscope.model.scenario.Fate;
import dev.verbscope.model.scenario.Node;
import dev.verbscope.model.scenario.Scenario;
import java.util.Arrays;

/**
 * A link for each side, with a speed, a delay and seeded faults. A side's QPs take turns on it, a packet at a time.
 * Nothing limits what one side can receive: that takes a switch.
 */
public class Links extends Fabric {
    /** The timer that says a link is free; a subclass may use the kinds above it. */
    protected static final int LINK_FREE = 0;

    protected final long delayNanos;

    private final double[] gigabits;
    private final double loss;
    private final double duplicate;
    private final double corrupt;
    private final double reorder;
    private final long reorderNanos;
    private final long seed;

    /** By side. Fractions of a nanosecond add up at these speeds. */
    private double[] busyUntil;

    private IntQueue[] waiting;
    /** The sides whose timers are set, with the earliest time among them. */
    private IntQueue waking = new IntQueue();

    private long wakeAt = NEVER;

    protected Links(Scenario scenario) {
        Node link = scenario.setup().get("link");
        int sides = scenario.sides().size();
        double common = speed(link, 100);
        gigabits = scenario.sides().stream()
                .mapToDouble(side -> speed(side.node(), common))
                .toArray();
        delayNanos = link.get("delay_us").scaled(1e3, 1000);
        loss = number(link, "loss", 0);
        duplicate = number(link, "duplicate", 0);
        corrupt = number(link, "corrupt", 0);
        reorder = number(link, "reorder", 0);
        reorderNanos = link.get("reorder_us").scaled(1e3, 2000);
        seed = link.get("seed").number(1);
        busyUntil = new double[sides];
        waiting = new IntQueue[sides];
        Arrays.setAll(waiting, _ -> new IntQueue());
    }

    @Override
    public boolean admits(Sender sender, int task) {
        int side = sender.side();
        if (freeAt(side) <= world.now()) {
            return true;
        }
        if (waiting[side].isEmpty()) {
            waking.add(side);
            wakeBy(freeAt(side));
        }
        park(waiting[side], sender, task);
        return false;
    }

    @Override
    protected final void launch(Packet packet) {
        double start =
                busyUntil[packet.from] + 1 > (double) world.now() ? busyUntil[packet.from] : (double) world.now();
        busyUntil[packet.from] = start + (double) bits(packet) / gigabits[packet.from];
        long arrival = Math.max(world.now(), (long) Math.ceil(busyUntil[packet.from])) + delayNanos;
        if (happens(loss, packet, 0)) {
            packet.fate = Fate.DROPPED;
        } else if (happens(corrupt, packet, 1)) {
            packet.fate = Fate.CORRUPTED;
        } else if (happens(duplicate, packet, 2)) {
            packet.fate = Fate.DUPLICATED;
        }
        arrival = crossed(packet, arrival);
        if (happens(reorder, packet, 3)) {
            arrival += (long) (chance(packet, 4) * (double) reorderNanos);
        }
        fly(packet, arrival + packet.detourNanos);
    }

    /** A packet will reach the far end of its sender's link at a time; returns when it reaches its receiver. */
    protected long crossed(Packet packet, long arrival) {
        return arrival;
    }

    @Override
    public final double gigabits(int side) {
        return gigabits[side];
    }

    @Override
    public long latencyNanos() {
        return delayNanos;
    }

    /** When a side may next send. */
    protected long freeAt(int side) {
        return (long) busyUntil[side];
    }

    /** A number from 0 up to 1 that depends only on the seed, the packet and which question is asked. */
    protected final double chance(Packet packet, int question) {
        long mixed = seed * 0x9e37_79b9_7f4a_7c15L + packet.number * 16 + question;
        mixed = (mixed ^ (mixed >>> 30)) * 0xbf58_476d_1ce4_e5b9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94d0_49bb_1331_11ebL;
        return (double) ((mixed ^ (mixed >>> 31)) >>> 11) * 0x1p-53;
    }

    /** Wakes one sender on each free link. Tasks run before the next timer, which so sees whether they sent. */
    @Override
    protected boolean timer(int kind, long time, boolean lastThing) {
        if (time != wakeAt) {
            return false;
        }
        wakeAt = NEVER;
        boolean woke = false;
        long next = NEVER;
        for (int left = waking.size(); left > 0; left--) {
            int side = waking.remove();
            if (freeAt(side) <= world.now()) {
                resume(waiting[side]);
                woke = true;
            }
            if (!waiting[side].isEmpty()) {
                waking.add(side);
                next = Math.min(next, Math.max(world.now(), freeAt(side)));
            }
        }
        wakeBy(next);
        return woke;
    }

    @Override
    protected void unshare() {
        super.unshare();
        busyUntil = busyUntil.clone();
        waking = waking.copy();
        waiting = Arrays.stream(waiting).map(IntQueue::copy).toArray(IntQueue[]::new);
    }

    private void wakeBy(long time) {
        if (time < wakeAt) {
            wakeAt = time;
            world.setTimer(handle(), LINK_FREE, time);
        }
    }

    private boolean happens(double probability, Packet packet, int question) {
        return probability > 0 && chance(packet, question) < probability;
    }

    private static double speed(Node node, double otherwise) {
        double speed = number(node, "speed_gbps", otherwise);
        if (speed < 1e-6) {
            throw node.get("speed_gbps").error("speed_gbps must be at least 0.000001");
        }
        return speed;
    }

    static double number(Node link, String key, double otherwise) {
        return link.get(key).present() ? link.get(key).decimal().doubleValue() : otherwise;
    }
}
