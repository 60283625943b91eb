package dev.verbscope.model.scenario;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Does the operations that move packets. Each method takes one at least a turn further, and is true if that finished it. */
final class Courier {
    /** How long the recorder of the real driver waits for a packet that is to be moved. */
    private static final long RECORDERS_PATIENCE = 3_000_000_000L;

    /** Whether a duplicate of the packet just moved is still to be delivered. */
    boolean echo;
    /** Why the scenario cannot go on, if it cannot. */
    @Nullable
    String stopped;

    private final Rig rig;
    private final @Nullable Observer observer;
    private final long patienceToCarry;

    Courier(Scenario scenario, Rig rig, @Nullable Observer observer) {
        this.rig = rig;
        this.observer = observer;
        patienceToCarry = scenario.spelledOut() ? RECORDERS_PATIENCE : Rig.FOREVER;
    }

    Courier(Courier from, Rig rig) {
        this.rig = rig;
        observer = null;
        patienceToCarry = from.patienceToCarry;
        echo = from.echo;
        stopped = from.stopped;
    }

    void deliverEcho() {
        echo = rig.carry(Fate.DELIVERED, 0);
    }

    boolean carry(Doing current, Action.Carry carry) {
        requirePackets(current.op);
        return current.packets == carry.count()
                ? finish(current)
                : !move(current, carry.fate(), carry.skip(), patienceToCarry, Rig.FOREVER);
    }

    boolean single(Doing current, Action.Single single) {
        requirePackets(current.op);
        int place = rig.placeOf(single.packet());
        if (place >= 0 && (single.fate() == Fate.DELIVERED || single.fate() == Fate.DROPPED)) {
            echo = rig.carry(single.fate(), place);
        } else if (place >= 0) {
            rig.doom(single.fate(), place);
        }
        current.packets = place >= 0 ? 1 : 0;
        return finish(current);
    }

    boolean reorder(Doing current, Action.Reorder reorder) {
        requirePackets(current.op);
        int place = reorder.packet() >= 0 ? rig.placeOf(reorder.packet()) : reorder.skip();
        current.packets = place >= 0 && rig.holdBack(place, reorder.behind()) ? 1 : 0;
        return finish(current);
    }

    /** Takes up to {@code most} turns, for as long as the devices settle with nothing to tell. */
    boolean run(Doing current, Action.Run run, int most) {
        long end = later(current.start, run.durationNanos());
        for (int left = most - 1; move(current, Fate.DELIVERED, 0, run.idleNanos(), end); left--) {
            if (left == 0 || echo) {
                return false;
            }
            int delivered = run.idleNanos() == Rig.FOREVER ? rig.deliver(left, end) : 0;
            current.turns += delivered;
            current.packets += delivered;
            left -= delivered;
            if (left == 0 || !rig.settleQuietly()) {
                return false;
            }
            current.turns++;
        }
        return true;
    }

    /** Waits for the next packet or timer; false, with the result reported, if the operation is over. */
    private boolean move(Doing current, Fate fate, int skip, long patience, long end) {
        if (current.quietAt == Doing.UNSET) {
            current.quietAt = later(rig.now(), patience);
        }
        String stuck = end == Rig.FOREVER ? rig.stuck() : null;
        if (stuck != null) {
            finish(current);
            stopped = "Stopped in line " + current.op.line() + ", which would never end: " + stuck;
            return false;
        }
        switch (rig.await(Math.min(current.quietAt, end), skip)) {
            case PACKET -> {
                echo = rig.carry(fate, skip);
                current.packets++;
                current.quietAt = Doing.UNSET;
            }
            case ACTIVITY -> current.quietAt = rig.holdsPackets() ? current.quietAt : Doing.UNSET;
            case QUIET -> {
                return !finish(current);
            }
        }
        return true;
    }

    private boolean finish(Doing current) {
        if (observer != null) {
            observer.result(rig.holdsPackets() ? Map.of("packets", current.packets) : Map.of());
        }
        return true;
    }

    private static long later(long time, long wait) {
        return wait > Rig.FOREVER - time ? Rig.FOREVER : time + wait;
    }

    private void requirePackets(Op op) {
        if (!rig.holdsPackets()) {
            throw op.node().error(op.name() + " needs a simulated engine: the packets of real devices cannot be held");
        }
    }
}
