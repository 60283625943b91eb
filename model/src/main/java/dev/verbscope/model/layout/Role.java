package dev.verbscope.model.layout;

import java.util.Locale;

/** What a field is in verbs terms, whatever its driver calls it. Contexts of any two drivers compare by role. */
public enum Role {
    NONE,
    QPN,
    DEST_QPN,
    STATE,
    QP_TYPE,
    /** The PSN of the next request packet to be sent. */
    SQ_PSN,
    /** The PSN that the next request packet received must have. */
    RQ_PSN,
    /** In bytes. */
    PATH_MTU,
    LOCAL_IP,
    DEST_IP,
    LOCAL_MAC,
    DEST_MAC,
    PKEY,
    QKEY,
    VLAN,
    /** Reads and atomics that this end may have outstanding. */
    MAX_RD_ATOMIC,
    /** Reads and atomics that this end can serve at once. */
    MAX_DEST_RD_ATOMIC,
    MIN_RNR_TIMER,
    TIMEOUT,
    RETRY_CNT,
    RNR_RETRY;

    /** The spelling in a layout file. */
    public String keyword() {
        return name().toLowerCase(Locale.ROOT);
    }
}
