package dev.verbscope.backends.sim.congestion;

import dev.verbscope.backends.sim.core.IntQueue;
import dev.verbscope.backends.sim.core.Part;
import dev.verbscope.backends.sim.fabric.Fabric;
import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.backends.sim.fabric.Sender;
import dev.verbscope.model.timeline.Unit;
import dev.verbscope.model.timeline.Values;
import java.util.Arrays;

/** A sender's congestion state, and the pacer that spaces its packets. QPs that share one take turns. */
abstract class Context extends Part {
    private static final int TASK_BITS = 3;

    /** Rates are in gigabits a second, which are bits a nanosecond. */
    final double lineRate;

    private double nextAt;
    private IntQueue waiting = new IntQueue();
    private long wakeAt = NEVER;
    /** The task that was last woken, whose turn it is. */
    private int turn = -1;

    private int[] users = {};

    Context(double lineRate) {
        this.lineRate = lineRate;
    }

    /** The rate that it allows. */
    abstract double rate();

    /** Whether its window lets a request go, with so many PSNs unacknowledged. */
    boolean open(int inFlight) {
        return true;
    }

    /** How long a packet's bits hold the next packet back. */
    double gap(long bits) {
        return (double) bits / rate();
    }

    /** A packet has been sent, and the next is not yet timed. */
    void count(Packet packet) {}

    /** A CNP has come. */
    void notified() {}

    /** An answer to a request has come, with what the receiver saw of that request. */
    void answered(Packet answer, boolean marked) {}

    Values.Builder gauges(Values.Builder gauges) {
        return gauges.put("rate", (long) (rate() * 1e9), Unit.BITS_PER_SECOND);
    }

    final void join(Sender user) {
        users = Arrays.copyOf(users, users.length + 1);
        users[users.length - 1] = user.handle();
    }

    final int users() {
        return users.length;
    }

    /** Whether a task may send now. If not, it is resumed when it may. */
    final boolean admits(Sender sender, int task) {
        int entry = sender.handle() << TASK_BITS | task;
        if ((long) nextAt <= world.now() && (waiting.isEmpty() || turn == entry)) {
            return true;
        }
        waiting.add(entry);
        wakeWhenDue();
        return false;
    }

    final void sent(Packet packet) {
        count(packet);
        turn = -1;
        double start = nextAt + 1 > (double) world.now() ? nextAt : (double) world.now();
        nextAt = start + gap(Fabric.bits(packet));
    }

    /** Tasks run before the next timer, which so sees whether the one that it woke has sent. */
    @Override
    protected final boolean timer(int kind, long time, boolean lastThing) {
        wakeAt = NEVER;
        boolean due = (long) nextAt <= world.now();
        if (due) {
            turn = waiting.remove();
            ((Sender) world.edit(turn >>> TASK_BITS, Part.class)).resume(turn & ((1 << TASK_BITS) - 1));
        }
        if (!waiting.isEmpty()) {
            wakeWhenDue();
        }
        return due;
    }

    private void wakeWhenDue() {
        if (wakeAt == NEVER) {
            wakeAt = Math.max(world.now(), (long) nextAt);
            world.setTimer(handle(), 0, wakeAt);
        }
    }

    @Override
    public final int[] shownBy() {
        return users;
    }

    @Override
    protected final void unshare() {
        waiting = waiting.copy();
    }
}
