package dev.verbscope.model.wire;

/** The transport service, which is the top three bits of an opcode. */
public enum Service {
    RC,
    UC,
    RD,
    UD,
    /** No service: the range of congestion notifications. */
    CNP,
    XRC,
    RESERVED,
    VENDOR;

    /** Whether requests are acknowledged and sent again. */
    public boolean reliable() {
        return this == RC || this == RD || this == XRC;
    }
}
