package dev.verbscope.model.verbs;

/** {@code ibv_event_type}, and last the notice from a completion channel, which has no number there. */
public enum AsyncEventType implements Coded {
    CQ_ERR,
    QP_FATAL,
    QP_REQ_ERR,
    QP_ACCESS_ERR,
    COMM_EST,
    SQ_DRAINED,
    PATH_MIG,
    PATH_MIG_ERR,
    DEVICE_FATAL,
    PORT_ACTIVE,
    PORT_ERR,
    LID_CHANGE,
    PKEY_CHANGE,
    SM_CHANGE,
    SRQ_ERR,
    SRQ_LIMIT_REACHED,
    QP_LAST_WQE_REACHED,
    CLIENT_REREGISTER,
    GID_CHANGE,
    WQ_FATAL,
    COMPLETION_NOTIFY;

    @Override
    public int code() {
        return this == COMPLETION_NOTIFY ? -1 : ordinal();
    }

    public boolean isError() {
        return name().endsWith("_ERR") || name().endsWith("_FATAL");
    }
}
