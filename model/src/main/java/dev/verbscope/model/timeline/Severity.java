package dev.verbscope.model.timeline;

import java.util.Locale;

/** How much an event or a finding matters. Recordings store the constants' names. */
public enum Severity {
    /** Routine; healthy traffic is nothing else. */
    INFO,
    /** A landmark, such as a QP changing state. */
    NOTICE,
    /** Something went wrong that the protocol can mend: a loss, a NAK, a timeout, a retransmission. */
    WARNING,
    /** Something failed: an error completion, a refused call, a QP entering ERR. */
    ERROR;

    /** "warning". */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean atLeast(Severity other) {
        return compareTo(other) >= 0;
    }
}
