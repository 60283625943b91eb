package dev.verbscope.model.verbs;

/** The bits of {@code ibv_qp_attr_mask}: which attributes a modify call sets. */
public enum QpAttribute implements Flag {
    STATE("the state to move to"),
    CUR_STATE("the state that the caller believes the QP is in"),
    EN_SQD_ASYNC_NOTIFY("whether to raise SQ_DRAINED"),
    ACCESS_FLAGS("what the peer may do: read, write, atomics"),
    PKEY_INDEX("the partition key's index"),
    PORT("the local port"),
    QKEY("the key that datagrams must carry"),
    AV("the address of the peer"),
    PATH_MTU("the most payload in one packet"),
    TIMEOUT("how long to wait for an ACK"),
    RETRY_CNT("how often to resend after a timeout or a sequence NAK"),
    RNR_RETRY("how often to resend when the peer has no receive posted"),
    RQ_PSN("the first PSN expected"),
    MAX_QP_RD_ATOMIC("how many reads and atomics may be outstanding"),
    ALT_PATH("the alternate path"),
    MIN_RNR_TIMER("how long the peer is told to wait after an RNR NAK"),
    SQ_PSN("the first PSN sent"),
    MAX_DEST_RD_ATOMIC("how many of the peer's reads and atomics are remembered"),
    PATH_MIG_STATE("the state of path migration"),
    CAP("the queue sizes"),
    DEST_QPN("the peer's QP number");

    private final String meaning;

    QpAttribute(String meaning) {
        this.meaning = meaning;
    }

    @Override
    public int bit() {
        return 1 << ordinal();
    }

    public String meaning() {
        return meaning;
    }
}
