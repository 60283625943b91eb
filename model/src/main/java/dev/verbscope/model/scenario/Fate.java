package dev.verbscope.model.scenario;

/** What becomes of a packet in flight. */
public enum Fate {
    DELIVERED,
    DROPPED,
    DUPLICATED,
    /** Delivered with a wrong ICRC. */
    CORRUPTED
}
