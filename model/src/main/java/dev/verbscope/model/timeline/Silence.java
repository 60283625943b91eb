package dev.verbscope.model.timeline;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Notices when a source that speaks regularly has fallen silent, which a stalled connection gives no other sign of.
 * A source sets its own pace, so one that has lately paused for long is given three times as long.
 */
public final class Silence implements AutoCloseable {
    /** The least that a real source is given. */
    public static final Duration PATIENCE = Duration.ofSeconds(10);

    private static final int SLACK = 3;

    /** Is called on a thread of its own, and never while {@link #heard} runs. */
    public interface Listener {
        /** Patience has run out for the {@code times}th time in a row; {@code words} say for how long nothing came. */
        void overdue(int times, String words);
    }

    private final long least;
    private final Listener listener;
    private long heardAt = System.nanoTime();
    private boolean begun;
    private long longestPause;
    private long longestPauseEnded = heardAt;
    private int times;
    private boolean closed;

    public Silence(String source, Duration patience, Listener listener) {
        this.least = patience.toNanos();
        this.listener = listener;
        Thread.ofPlatform().daemon().name("silence of " + source).start(this::watch);
    }

    /** Tells whether this ends a silence that the listener was told of. */
    public synchronized boolean heard() {
        long now = System.nanoTime();
        // The wait for the first word is start-up, and says nothing of the pace.
        if (begun && (now - heardAt > longestPause || now - longestPauseEnded > SLACK * longestPause)) {
            longestPause = now - heardAt;
            longestPauseEnded = now;
        }
        begun = true;
        heardAt = now;
        boolean wasOverdue = times > 0;
        times = 0;
        return wasOverdue;
    }

    private synchronized void watch() {
        try {
            while (!closed) {
                long quiet = System.nanoTime() - heardAt;
                long left = (times + 1) * Math.max(least, SLACK * longestPause) - quiet;
                if (left > 0) {
                    TimeUnit.NANOSECONDS.timedWait(this, Math.min(left, least));
                } else {
                    listener.overdue(++times, "nothing has come for " + TimeUnit.NANOSECONDS.toSeconds(quiet) + " s");
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        notifyAll();
    }
}
