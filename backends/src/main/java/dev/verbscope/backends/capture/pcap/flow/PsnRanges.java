package dev.verbscope.backends.capture.pcap.flow;

import java.util.Arrays;

/** An immutable set of unwrapped PSNs, as a few half-open ranges. Past its limit it forgets the lowest. */
final class PsnRanges {
    static final PsnRanges EMPTY = new PsnRanges(new long[0]);
    private static final int MOST_BOUNDS = 512;

    /** Starts and ends in turn, rising. */
    private final long[] bounds;

    private PsnRanges(long[] bounds) {
        this.bounds = bounds;
    }

    boolean isEmpty() {
        return bounds.length == 0;
    }

    long lowest() {
        return bounds[0];
    }

    boolean contains(long psn) {
        return rank(psn) % 2 == 1;
    }

    long countBelow(long limit) {
        long count = 0;
        for (int i = 0; i < bounds.length && bounds[i] < limit; i += 2) {
            count += Math.min(bounds[i + 1], limit) - bounds[i];
        }
        return count;
    }

    PsnRanges with(long from, long to) {
        return set(from, to, true);
    }

    PsnRanges with(PsnRanges others) {
        PsnRanges all = this;
        for (int i = 0; i < others.bounds.length; i += 2) {
            all = all.with(others.bounds[i], others.bounds[i + 1]);
        }
        return all;
    }

    PsnRanges without(long from, long to) {
        return set(from, to, false);
    }

    private PsnRanges set(long from, long to, boolean member) {
        if (from >= to) {
            return this;
        }
        int below = rank(from - 1);
        int upTo = rank(to);
        var next = Arrays.copyOf(bounds, bounds.length + 2);
        int size = below;
        if ((below % 2 == 1) != member) {
            next[size++] = from;
        }
        if ((upTo % 2 == 1) != member) {
            next[size++] = to;
        }
        System.arraycopy(bounds, upTo, next, size, bounds.length - upTo);
        size += bounds.length - upTo;
        return size == 0 ? EMPTY : new PsnRanges(Arrays.copyOfRange(next, Math.max(0, size - MOST_BOUNDS), size));
    }

    /** How many bounds are at or below a PSN. */
    private int rank(long psn) {
        int found = Arrays.binarySearch(bounds, psn);
        return found < 0 ? -found - 1 : found + 1;
    }
}
