package dev.verbscope.backends.sim.fabric;

import dev.verbscope.backends.sim.core.IntQueue;
import dev.verbscope.model.scenario.Fate;

/** One queue for the packets of all sides, in the order sent: the cable that the real driver was recorded on. */
final class Cable extends Fabric {
    private static final long DELAY_NANOS = 1000;
    private static final long BITS_PER_NANOSECOND = 100;
    /** Bounds the memory that thousands of QPs, or one huge read, can take. */
    private static final int MOST_IN_FLIGHT = 2048;

    /** Senders that wait are woken when a whole burst fits, so that each runs once and not once for each packet. */
    private static final int RESUME_AT = MOST_IN_FLIGHT - 256;

    private IntQueue waiting = new IntQueue();
    private long busyUntil;

    @Override
    public boolean admits(Sender sender, int task) {
        if (flying.size() < MOST_IN_FLIGHT) {
            return true;
        }
        park(waiting, sender, task);
        return false;
    }

    @Override
    public double gigabits(int side) {
        return BITS_PER_NANOSECOND;
    }

    @Override
    public long latencyNanos() {
        return DELAY_NANOS;
    }

    @Override
    protected void launch(Packet packet) {
        busyUntil = Math.max(busyUntil, world.now()) + Math.ceilDiv(bits(packet), BITS_PER_NANOSECOND);
        fly(packet, busyUntil + DELAY_NANOS + packet.detourNanos);
    }

    @Override
    protected void landed(Packet packet, Fate fate) {
        if (!waiting.isEmpty() && flying.size() <= RESUME_AT) {
            world.schedule(handle(), 0);
        }
    }

    /** Wakes one sender, and looks again after it has run, since it may have nothing left to send. */
    @Override
    protected boolean run(int task) {
        if (!waiting.isEmpty() && flying.size() <= RESUME_AT) {
            resume(waiting);
            world.schedule(handle(), 0);
        }
        return false;
    }

    @Override
    protected void unshare() {
        super.unshare();
        waiting = waiting.copy();
    }
}
