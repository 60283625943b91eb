package dev.verbscope.backends.capture.pcap.flow;

import java.util.Arrays;

/**
 * Makes one time that never runs backwards from timestamps that may come from several clocks, or from one that is
 * set. A clock that is new is taken to read now; its offset is corrected whenever it would put a frame in the past.
 */
public final class CaptureClock {
    private static final int MOST_CLOCKS = 4;
    /** Frames from several queues are often stamped a little out of order. */
    private static final long JITTER = 10_000_000;

    private static final long CORRECTION = 1_000_000_000;
    private static final long LONGEST_SILENCE = 30 * 86_400 * 1_000_000_000L;

    private long[] offsets = new long[0];
    private long now;
    private int clock;

    public void start(long stamp) {
        offsets = new long[] {-stamp};
    }

    long now() {
        return now;
    }

    /** Which clock the last frame was stamped by. Times from two clocks cannot be compared exactly. */
    int clock() {
        return clock;
    }

    /** Moves on to a frame, and tells whether its timestamp fitted no known clock. */
    boolean advance(long stamp) {
        int best = -1;
        long least = LONGEST_SILENCE;
        for (int i = 0; i < offsets.length; i++) {
            long step = stamp + offsets[i] - now;
            if (step >= (i == 0 ? -JITTER : -CORRECTION) && Math.abs(step) < Math.abs(least)) {
                best = i;
                least = step;
            }
        }
        if (best < 0) {
            offsets = Arrays.copyOf(offsets, Math.min(offsets.length + 1, MOST_CLOCKS));
            clock = offsets.length - 1;
            offsets[clock] = now - stamp;
            return true;
        }
        clock = best;
        if (least >= 0) {
            now += least;
        } else if (best > 0) {
            offsets[best] -= least;
        }
        return false;
    }

    public CaptureClock copy() {
        var copy = new CaptureClock();
        copy.offsets = offsets.clone();
        copy.now = now;
        copy.clock = clock;
        return copy;
    }
}
