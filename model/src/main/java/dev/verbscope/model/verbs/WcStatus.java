package dev.verbscope.model.verbs;

/** {@code ibv_wc_status}. */
public enum WcStatus implements Coded {
    SUCCESS("it worked"),
    LOC_LEN_ERR("the message did not fit the local buffers or the port's limit"),
    LOC_QP_OP_ERR("the request was not valid for this QP"),
    LOC_EEC_OP_ERR("the request was not valid for this end-to-end context"),
    LOC_PROT_ERR("a local buffer was outside its region, or its key or rights were wrong"),
    WR_FLUSH_ERR("the QP was in an error state, so the request was handed back"),
    MW_BIND_ERR("the window could not be bound"),
    BAD_RESP_ERR("the response did not fit the request"),
    LOC_ACCESS_ERR("an arriving write with immediate was not allowed"),
    REM_INV_REQ_ERR("the peer found the request invalid"),
    REM_ACCESS_ERR("the peer refused the key, the range or the kind of access"),
    REM_OP_ERR("the peer could not carry the request out"),
    RETRY_EXC_ERR("no acknowledgement came, however often it was resent"),
    RNR_RETRY_EXC_ERR("the peer had no receive posted, however often it was resent"),
    LOC_RDD_VIOL_ERR("the reliable datagram domains did not match"),
    REM_INV_RD_REQ_ERR("the peer found a reliable datagram invalid"),
    REM_ABORT_ERR("the peer gave the operation up"),
    INV_EECN_ERR("the end-to-end context's number was wrong"),
    INV_EEC_STATE_ERR("the end-to-end context was in the wrong state"),
    FATAL_ERR("the device failed"),
    RESP_TIMEOUT_ERR("no response came in time"),
    GENERAL_ERR("an error with no status of its own"),
    TM_ERR("tag matching failed"),
    TM_RNDV_INCOMPLETE("a rendezvous is left for software to finish");

    private final String meaning;

    WcStatus(String meaning) {
        this.meaning = meaning;
    }

    @Override
    public int code() {
        return ordinal();
    }

    /** A clause in plain words. */
    public String meaning() {
        return meaning;
    }
}
