package dev.verbscope.backends.sim.irdma;

import dev.verbscope.backends.sim.transport.Denial;
import dev.verbscope.backends.sim.transport.Fault;
import dev.verbscope.model.verbs.AsyncEventType;
import dev.verbscope.model.verbs.WcStatus;

/**
 * The asynchronous events that the engine raises, each with the flush code and the verbs event that the driver derives
 * from it. Which event a device raises for which fault is not published: that choice is our model.
 */
enum Failure {
    AMP_INVALID_STAG(Flush.PROT_ERR, AsyncEventType.QP_ACCESS_ERR),
    AMP_BAD_PD(Flush.PROT_ERR, AsyncEventType.QP_ACCESS_ERR),
    AMP_BOUNDS_VIOLATION(Flush.PROT_ERR, AsyncEventType.QP_ACCESS_ERR),
    AMP_RIGHTS_VIOLATION(Flush.PROT_ERR, AsyncEventType.QP_ACCESS_ERR),
    AMP_INVALIDATE_NO_REMOTE_ACCESS_RIGHTS(Flush.REM_ACCESS_ERR, AsyncEventType.QP_ACCESS_ERR),
    AMP_MWBIND_INVALID_RIGHTS(Flush.MW_BIND_ERR, AsyncEventType.QP_ACCESS_ERR),
    UDA_XMIT_DGRAM_TOO_LONG(Flush.LOC_LEN_ERR, AsyncEventType.QP_FATAL),
    DDP_UBE_DDP_MESSAGE_TOO_LONG_FOR_AVAILABLE_BUFFER(Flush.LOC_LEN_ERR, AsyncEventType.QP_FATAL),
    WQE_UNEXPECTED_OPCODE(Flush.LOC_QP_OP_ERR, AsyncEventType.QP_FATAL),
    IB_INVALID_REQUEST(Flush.REM_INV_REQ_ERR, AsyncEventType.QP_REQ_ERR),
    IB_REMOTE_ACCESS_ERROR(Flush.REM_ACCESS_ERR, AsyncEventType.QP_ACCESS_ERR),
    IB_REMOTE_OP_ERROR(Flush.REM_OP_ERR, AsyncEventType.QP_FATAL),
    ROCE_RSP_LENGTH_ERROR(Flush.REM_OP_ERR, AsyncEventType.QP_FATAL),
    LLP_TOO_MANY_RETRIES(Flush.RETRY_EXC_ERR, AsyncEventType.QP_FATAL),
    LLP_TOO_MANY_RNRS(Flush.RNR_RETRY_EXC_ERR, AsyncEventType.QP_FATAL),
    LCE_QP_CATASTROPHIC(Flush.FATAL_ERR, AsyncEventType.QP_FATAL);

    /** The minor codes of a flush, in the order of their numbers from 1, with the status that each is reported as. */
    enum Flush {
        GENERAL_ERR(WcStatus.WR_FLUSH_ERR),
        PROT_ERR(WcStatus.LOC_PROT_ERR),
        REM_ACCESS_ERR(WcStatus.REM_ACCESS_ERR),
        LOC_QP_OP_ERR(WcStatus.LOC_QP_OP_ERR),
        REM_OP_ERR(WcStatus.REM_OP_ERR),
        LOC_LEN_ERR(WcStatus.LOC_LEN_ERR),
        FATAL_ERR(WcStatus.FATAL_ERR),
        RETRY_EXC_ERR(WcStatus.RETRY_EXC_ERR),
        MW_BIND_ERR(WcStatus.MW_BIND_ERR),
        REM_INV_REQ_ERR(WcStatus.REM_INV_REQ_ERR),
        RNR_RETRY_EXC_ERR(WcStatus.RNR_RETRY_EXC_ERR);

        static final int MAJOR = 1;

        final WcStatus status;

        Flush(WcStatus status) {
            this.status = status;
        }

        int code() {
            return ordinal() + 1;
        }
    }

    /** Where the device was when it happened, by the names of the layout. */
    enum Source {
        RSVD,
        SQ,
        RQ,
        CQ,
        IN_RR_WR
    }

    final AsyncEventType event;
    private final Flush flush;

    Failure(Flush flush, AsyncEventType event) {
        this.flush = flush;
        this.event = event;
    }

    /** The driver that GEN2 is modelled on has no flush code for RNR retries that ran out. */
    Flush flush(Generation generation) {
        return this == LLP_TOO_MANY_RNRS && generation == Generation.GEN2 ? Flush.GENERAL_ERR : flush;
    }

    /** The event for a request that the transport failed with a status; the denial counts if a key was at fault. */
    static Failure of(WcStatus status, boolean receive, Denial denial) {
        return switch (status) {
            case LOC_PROT_ERR -> ofProtection(denial);
            case LOC_LEN_ERR -> receive ? DDP_UBE_DDP_MESSAGE_TOO_LONG_FOR_AVAILABLE_BUFFER : UDA_XMIT_DGRAM_TOO_LONG;
            case LOC_QP_OP_ERR -> WQE_UNEXPECTED_OPCODE;
            case MW_BIND_ERR -> AMP_MWBIND_INVALID_RIGHTS;
            case REM_INV_REQ_ERR -> IB_INVALID_REQUEST;
            case REM_ACCESS_ERR -> IB_REMOTE_ACCESS_ERROR;
            case REM_OP_ERR -> IB_REMOTE_OP_ERROR;
            case BAD_RESP_ERR -> ROCE_RSP_LENGTH_ERROR;
            case RETRY_EXC_ERR -> LLP_TOO_MANY_RETRIES;
            case RNR_RETRY_EXC_ERR -> LLP_TOO_MANY_RNRS;
            default -> LCE_QP_CATASTROPHIC;
        };
    }

    static Failure of(Fault fault, Denial denial) {
        return switch (fault) {
            case NO_ACCESS, BAD_RECEIVE -> ofProtection(denial);
            case INVALID_REQUEST, WRONG_LENGTH -> IB_INVALID_REQUEST;
            case CANNOT_INVALIDATE -> AMP_INVALIDATE_NO_REMOTE_ACCESS_RIGHTS;
            case RECEIVE_TOO_SMALL -> DDP_UBE_DDP_MESSAGE_TOO_LONG_FOR_AVAILABLE_BUFFER;
        };
    }

    private static Failure ofProtection(Denial denial) {
        return switch (denial) {
            case KEY -> AMP_INVALID_STAG;
            case DOMAIN -> AMP_BAD_PD;
            case RIGHTS -> AMP_RIGHTS_VIOLATION;
            case BOUNDS -> AMP_BOUNDS_VIOLATION;
        };
    }
}
