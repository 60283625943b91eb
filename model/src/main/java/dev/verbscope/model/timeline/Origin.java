package dev.verbscope.model.timeline;

/** Where a timeline's facts come from. Recordings store the constants' names. */
public enum Origin {
    /** A model. All the others were measured. */
    SIMULATED,
    /** Real devices, watched or driven. */
    LIVE,
    CAPTURE,
    /** A log, a dump or a tool's output. */
    TEXT
}
