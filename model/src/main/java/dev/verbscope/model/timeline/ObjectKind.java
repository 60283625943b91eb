package dev.verbscope.model.timeline;

/** The kinds of object, in the order in which siblings are listed. Recordings store the constants' names. */
public enum ObjectKind {
    HOST("Host", false),
    SWITCH("Switch", false),
    DEVICE("Device", false),
    PORT("Port", true),
    QP("QP", true),
    CQ("CQ", true),
    SRQ("SRQ", true),
    MR("MR", true),
    MW("MW", true),
    PD("PD", true),
    AH("AH", true),
    CM_ID("CM id", true),
    USER_CONTEXT("User context", true),
    COUNTER_SET("Counter set", true),
    /** A queue of the device itself, or a ring whose owner is not known. */
    QUEUE("Queue", true),
    /** Bytes that belong to no known object. */
    DUMP("Dump", true);

    private final String label;
    private final boolean numbered;

    ObjectKind(String label, boolean numbered) {
        this.label = label;
        this.numbered = numbered;
    }

    public String label() {
        return label;
    }

    /** Whether names are usually numbers, which mean little without the kind and must sort by value. */
    public boolean numbered() {
        return numbered;
    }
}
