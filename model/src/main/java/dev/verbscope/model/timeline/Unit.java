package dev.verbscope.model.timeline;

import dev.verbscope.model.base.Quantities;

/** What a number measures, and so how it is spelled. Recordings store the constants' names. */
public enum Unit {
    /** An identifier or a code: plain decimal. */
    NUMBER,
    /** How many: decimal in groups of three. */
    COUNT,
    HEX,
    /** 0 or 1. */
    FLAG,
    BYTES,
    NANOSECONDS,
    BITS_PER_SECOND,
    /** A fraction, in millionths. */
    PER_MILLION;

    public String format(long value) {
        return switch (this) {
            case NUMBER -> Long.toUnsignedString(value);
            case COUNT -> Quantities.grouped(value);
            case HEX -> Quantities.hex(value);
            case FLAG -> value == 0 ? "no" : "yes";
            case BYTES -> Quantities.bytes(value);
            case NANOSECONDS -> Quantities.duration(value);
            case BITS_PER_SECOND -> Quantities.bitRate((double) value);
            case PER_MILLION -> Quantities.rounded((double) value / 1e4) + "%";
        };
    }
}
