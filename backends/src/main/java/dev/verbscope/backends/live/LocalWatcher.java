package dev.verbscope.backends.live;

import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.backends.live.libc.Libc;
import dev.verbscope.backends.live.trace.Tracer;
import dev.verbscope.backends.live.watch.Feed;
import dev.verbscope.backends.live.watch.Watcher;
import dev.verbscope.backends.live.watch.Wishes;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Silence;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Polls this machine. */
final class LocalWatcher implements Watcher {
    interface Machine extends AutoCloseable {
        /** Throws if what could be listed before cannot be now. */
        Inventory look(Wishes wishes) throws IOException;

        /** Why the last look lacks the rings of QPs that were asked for by number. */
        Map<ObjectId, String> refusals();

        @Override
        void close();
    }

    /** How often a trace is read between refreshes. */
    private static final long TRACE_PERIOD = TimeUnit.MILLISECONDS.toNanos(200);

    private final ObjectId host;
    private final Feed feed;
    private final Machine machine;
    private final Duration patience;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private volatile Wishes wishes;
    private @Nullable Tracer tracer;

    /** {@code patience} is how long a look may at least take before that counts as a gap. */
    LocalWatcher(ObjectId host, Machine machine, Wishes wishes, Feed feed, Duration patience) {
        this.host = host;
        this.wishes = wishes;
        this.feed = feed;
        this.machine = machine;
        this.patience = patience;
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
        Inventory look;
        try {
            look = machine.look(wanted);
        } catch (IOException e) {
            gap(String.valueOf(e.getMessage()));
            return;
        }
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

    /** Not synchronized, since it is wanted while a refresh is stuck. */
    private void gap(String reason) {
        ObjectState known = feed.history().known(host);
        if (known != null && known.attributes().get(Keys.STALE) == null) {
            feed.history().gap(host, "The kernel does not answer", reason, feed.now());
        }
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
    private boolean rest(long until, Silence silence) throws InterruptedException {
        for (long left = until - System.nanoTime(); ; left = until - System.nanoTime()) {
            silence.heard();
            long nap = Math.min(left, wishes.trace() ? TRACE_PERIOD : patience.toNanos() / 4);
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
        try (var silence = new Silence(host.name(), patience, (_, words) -> gap(words))) {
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
                if (!rest(start + period, silence)) {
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
