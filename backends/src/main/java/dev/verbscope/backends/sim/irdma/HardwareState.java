package dev.verbscope.backends.sim.irdma;

import dev.verbscope.model.verbs.QpState;

/** A QP's state as the device knows it, in the order of its numbers, which are not those of verbs. */
enum HardwareState {
    INVALID,
    IDLE,
    RTS,
    SQD,
    RTR,
    TERMINATE,
    ERROR;

    /** The driver's mapping for RoCE. */
    static HardwareState of(QpState state) {
        return switch (state) {
            case INIT -> IDLE;
            case RTR -> RTR;
            case RTS -> RTS;
            case SQD -> SQD;
            case SQE, ERR, RESET -> ERROR;
        };
    }

    int code() {
        return ordinal();
    }
}
