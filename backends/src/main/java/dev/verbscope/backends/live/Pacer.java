package dev.verbscope.backends.live;

import dev.verbscope.backends.live.watch.Wishes;
import java.util.concurrent.TimeUnit;

/**
 * Spaces refreshes so that they take 3% of a core at most, which leaves room under 5% for writing them out and for the
 * JVM's own threads. Unused time is saved up a little, so that one slow refresh causes no long pause.
 */
final class Pacer {
    private static final int SHARE = 32;
    private static final long MOST_SAVED = TimeUnit.MILLISECONDS.toNanos(100);
    /** The first refreshes also load classes, which is no sign of what later ones cost. */
    private static final int WARM_UP = 2;

    private long saved = MOST_SAVED;
    private int refreshes;

    /** How long after the start of a refresh that took so much CPU time the next may start. */
    long period(long cpuNanos) {
        saved -= ++refreshes <= WARM_UP ? 0 : cpuNanos;
        long period = Math.max(Wishes.USUAL_INTERVAL.toNanos(), -saved * SHARE);
        saved = Math.min(MOST_SAVED, saved + period / SHARE);
        return period;
    }
}
