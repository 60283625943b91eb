package dev.verbscope.model.timeline;

/** One object's counters and gauges after the event at {@code index}, whose time may be {@link Event#NO_TIME}. */
public record Sample(long index, long time, Values counters, Values gauges) {
    /** The index of one of {@code count} samples spread evenly over a span of events. The last is at its end. */
    public static long position(long start, long span, long count, long sample) {
        return start + (count == 1 ? span - 1 : sample * (span - 1) / (count - 1));
    }
}
