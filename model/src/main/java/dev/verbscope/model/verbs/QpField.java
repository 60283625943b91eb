package dev.verbscope.model.verbs;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The numeric members of {@code ibv_qp_attr}, each with the mask bit that sets it and its width in C. */
public enum QpField {
    QP_STATE(QpAttribute.STATE, 32),
    CUR_QP_STATE(QpAttribute.CUR_STATE, 32),
    EN_SQD_ASYNC_NOTIFY(QpAttribute.EN_SQD_ASYNC_NOTIFY, 8),
    QP_ACCESS_FLAGS(QpAttribute.ACCESS_FLAGS, 32),
    PKEY_INDEX(QpAttribute.PKEY_INDEX, 16),
    PORT_NUM(QpAttribute.PORT, 8),
    QKEY(QpAttribute.QKEY, 32),
    /** The code of {@link Mtu}, not bytes. */
    PATH_MTU(QpAttribute.PATH_MTU, 32),
    TIMEOUT(QpAttribute.TIMEOUT, 8),
    RETRY_CNT(QpAttribute.RETRY_CNT, 8),
    RNR_RETRY(QpAttribute.RNR_RETRY, 8),
    RQ_PSN(QpAttribute.RQ_PSN, 32),
    MAX_RD_ATOMIC(QpAttribute.MAX_QP_RD_ATOMIC, 8),
    MIN_RNR_TIMER(QpAttribute.MIN_RNR_TIMER, 8),
    SQ_PSN(QpAttribute.SQ_PSN, 32),
    MAX_DEST_RD_ATOMIC(QpAttribute.MAX_DEST_RD_ATOMIC, 8),
    PATH_MIG_STATE(QpAttribute.PATH_MIG_STATE, 32),
    DEST_QP_NUM(QpAttribute.DEST_QPN, 32),
    /** Only read back, never set. */
    SQ_DRAINING(null, 8),
    SGID_INDEX(QpAttribute.AV, 8),
    IS_GLOBAL(QpAttribute.AV, 8),
    HOP_LIMIT(QpAttribute.AV, 8),
    TRAFFIC_CLASS(QpAttribute.AV, 8),
    FLOW_LABEL(QpAttribute.AV, 32);

    private final @Nullable QpAttribute attribute;
    private final int bits;
    private final String key = name().toLowerCase(Locale.ROOT);

    QpField(@Nullable QpAttribute attribute, int bits) {
        this.attribute = attribute;
        this.bits = bits;
    }

    public @Nullable QpAttribute attribute() {
        return attribute;
    }

    public boolean setBy(int mask) {
        return attribute != null && attribute.in(mask);
    }

    public long largest() {
        return (1L << bits) - 1;
    }

    /** The member's name in C, in scenarios and in timelines. */
    public String key() {
        return key;
    }
}
