package dev.verbscope.backends.live;

import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.backends.live.libc.Libc;
import dev.verbscope.backends.live.trace.Tracer;
import dev.verbscope.backends.live.watch.Feed;
import dev.verbscope.backends.live.watch.Watcher;
import dev.verbscope.backends.live.watch.Wishes;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.timeline.ObjectId;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Polls this machine. */
final class LocalWatcher implements Watcher {
    /** How often a trace is read between refreshes. */
    private static final long TRACE_PERIOD = TimeUnit.MILLISECONDS.toNanos(200);

    private final ObjectId host;
    private final Feed feed;
    private final LocalHost machine;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private volatile Wishes wishes;
    private @Nullable Tracer tracer;

    LocalWatcher(ObjectId host, Wishes wishes, Feed feed) {
        this.host = host;
        this.wishes = wishes;
        this.feed = feed;
        machine = new LocalHost(host);
    }

    @Override
    public ObjectId host() {
        return host;
    }

    @Override
    public Wishes wishes() {
        return wishes;
    }

    @Override
    public synchronized void change(Wishes next) {
        if (stopped.getCount() == 0) {
            throw new InputException(host.name(), "it is no longer being followed");
        }
        refresh(next, wishes);
        wishes = next;
    }

    /** @param granted what was in force before; a new wish that is refused throws, and leaves no trace */
    private synchronized void refresh(Wishes wanted, Wishes granted) {

        if (wanted.trace() && tracer == null) {
            tracer = Tracer.start(host, feed);
        }
        drainTrace();
        if (!wanted.trace()) {
            endTrace();
        }
        Inventory look = machine.look(wanted);
        long time = feed.now();
        machine.refusals().forEach((qp, why) -> {
            if (!granted.rings().has(qp)) {
                throw new InputException(why);
            }
        });
        if (tracer != null && feed.history().known(host) != null) {
            tracer.addTo(look);
        }
        feed.history().update(look, time);
    }

    private synchronized void drainTrace() {
        if (tracer != null && feed.history().known(host) != null) {
            tracer.drain();
        }
    }

    private synchronized void endTrace() {
        if (tracer != null) {
            tracer.close();
            tracer = null;
        }
    }

    /** Waits until a reading of {@link System#nanoTime}, and tells whether to go on. */
    private boolean rest(long until) throws InterruptedException {
        for (long left = until - System.nanoTime(); ; left = until - System.nanoTime()) {
            long nap = wishes.trace() ? Math.min(left, TRACE_PERIOD) : left;
            boolean stop = stopped.await(nap, TimeUnit.NANOSECONDS);
            drainTrace();
            if (stop || nap == left) {
                return !stop;
            }
        }
    }

    @Override
    public void run() {
        var pacer = new Pacer();
        boolean linux = LocalDevices.onLinux();
        try {
            for (boolean first = true; ; first = false) {
                long start = System.nanoTime();
                long cpu = linux && !first ? Libc.threadCpuNanos() : 0;
                synchronized (this) {
                    refresh(wishes, first ? Wishes.NONE : wishes);
                }
                long period = wishes.interval().toNanos();
                if (period == 0) {
                    period = pacer.period(linux && !first ? Libc.threadCpuNanos() - cpu : 0);
                    boolean slowed = period > 2 * Wishes.USUAL_INTERVAL.toNanos();
                    feed.say(
                            host,
                            slowed
                                    ? "Reading every " + TimeUnit.NANOSECONDS.toSeconds(period)
                                            + " s, to stay under 5% of a core."
                                    : "");
                }
                if (!rest(start + period)) {
                    return;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            stop();
            release();
        }
    }

    private synchronized void release() {
        endTrace();
        machine.close();
    }

    @Override
    public void stop() {
        stopped.countDown();
    }
}
