package dev.verbscope.backends.sim.transport;

/** Which check of a memory key failed. */
public enum Denial {
    KEY,
    DOMAIN,
    RIGHTS,
    BOUNDS;

    /** Tells the QP that made the check, and returns the reason in words. */
    String to(Qp qp, String reason) {
        qp.denied(this);
        return reason;
    }
}
