package dev.verbscope.model.timeline;

/** What a ring's slot holds. Recordings store the constants' names. */
public enum SlotStatus {
    /** Never used, as far as the source can tell. */
    EMPTY("empty"),
    /** Produced, and waiting for the consumer: a request not begun, or a completion not polled. */
    POSTED("posted"),
    /** Being sent or being filled. */
    ACTIVE("in progress"),
    /** Sent in full, and waiting for its acknowledgement or response. */
    PENDING("awaiting acknowledgement"),
    /** Consumed: the slot is free, and its old bytes are still there. */
    DONE("consumed"),
    ERROR("error"),
    PADDING("padding"),
    UNKNOWN("unknown");

    private final String label;

    SlotStatus(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }
}
