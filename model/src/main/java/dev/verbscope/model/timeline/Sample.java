package dev.verbscope.model.timeline;

/** One object's counters and gauges after the event at {@code index}, whose time may be {@link Event#NO_TIME}. */
public record Sample(long index, long time, Values counters, Values gauges) {}
