package dev.verbscope.backends.sim.core;

import java.util.Arrays;

/** Pairs of a time and a tag, earliest first, and at one time by tag. */
final class TimerHeap {
    private long[] times = new long[4];
    private long[] tags = new long[4];
    private int size;

    TimerHeap copy() {
        var copy = new TimerHeap();
        copy.times = Arrays.copyOf(times, size + 4);
        copy.tags = Arrays.copyOf(tags, size + 4);
        copy.size = size;
        return copy;
    }

    int size() {
        return size;
    }

    long firstTime() {
        return times[0];
    }

    void add(long time, long tag) {
        if (size == times.length) {
            times = Arrays.copyOf(times, 2 * size);
            tags = Arrays.copyOf(tags, 2 * size);
        }
        int at = size++;
        while (at > 0 && before(time, tag, (at - 1) / 2)) {
            put(at, times[(at - 1) / 2], tags[(at - 1) / 2]);
            at = (at - 1) / 2;
        }
        put(at, time, tag);
    }

    /** Removes the first, and returns its tag. */
    long remove() {
        long first = tags[0];
        long time = times[--size];
        long tag = tags[size];
        int at = 0;
        for (int child = 1; child < size; child = 2 * at + 1) {
            if (child + 1 < size && before(times[child + 1], tags[child + 1], child)) {
                child++;
            }
            if (before(time, tag, child)) {
                break;
            }
            put(at, times[child], tags[child]);
            at = child;
        }
        put(at, time, tag);
        return first;
    }

    private boolean before(long time, long tag, int other) {
        return time < times[other] || (time == times[other] && tag < tags[other]);
    }

    private void put(int at, long time, long tag) {
        times[at] = time;
        tags[at] = tag;
    }
}
