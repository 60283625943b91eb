package dev.verbscope.backends.sim.transport;

import java.util.Locale;

/** What a port counts, under rxe's names. */
public enum Counter {
    SENT_PKTS,
    RCVD_PKTS,
    DUPLICATE_REQUEST,
    OUT_OF_SEQ_REQUEST,
    RCVD_RNR_ERR,
    SEND_RNR_ERR,
    RCVD_SEQ_ERR,
    ACK_DEFERRED,
    RETRY_EXCEEDED_ERR,
    RETRY_RNR_EXCEEDED_ERR,
    COMPLETER_RETRY_ERR,
    SEND_ERR,
    RDMA_SENDS,
    RDMA_RECVS;

    private final String key = name().toLowerCase(Locale.ROOT);

    public String key() {
        return key;
    }
}
