package dev.verbscope.backends.sim.efa;

import dev.verbscope.model.verbs.WcStatus;
import java.util.List;

/** How a request ended, by the device's code, with the verbs status that the provider makes of it. */
enum Status {
    OK(0, WcStatus.SUCCESS),
    FLUSHED(1, WcStatus.WR_FLUSH_ERR),
    LOCAL_ERROR_UNSUPPORTED_OP(3, WcStatus.LOC_QP_OP_ERR),
    LOCAL_ERROR_INVALID_LKEY(5, WcStatus.LOC_PROT_ERR),
    LOCAL_ERROR_BAD_LENGTH(6, WcStatus.LOC_LEN_ERR),
    REMOTE_ERROR_BAD_ADDRESS(7, WcStatus.REM_ACCESS_ERR),
    REMOTE_ERROR_BAD_DEST_QPN(9, WcStatus.REM_INV_RD_REQ_ERR),
    REMOTE_ERROR_RNR(10, WcStatus.RNR_RETRY_EXC_ERR),
    REMOTE_ERROR_BAD_LENGTH(11, WcStatus.REM_INV_REQ_ERR),
    REMOTE_ERROR_BAD_STATUS(12, WcStatus.BAD_RESP_ERR),
    LOCAL_ERROR_UNRESP_REMOTE(13, WcStatus.RESP_TIMEOUT_ERR),
    REMOTE_ERROR_UNKNOWN_PEER(14, WcStatus.REM_OP_ERR),
    LOCAL_ERROR_UNREACH_REMOTE(15, WcStatus.RESP_TIMEOUT_ERR);

    private static final List<Status> ALL = List.of(values());

    final int code;
    final WcStatus verbs;

    Status(int code, WcStatus verbs) {
        this.code = code;
        this.verbs = verbs;
    }

    static Status of(int code) {
        return code == 0
                ? OK
                : ALL.stream().filter(each -> each.code == code).findFirst().orElseThrow();
    }

    static Status of(WcStatus status) {
        return ALL.stream().filter(each -> each.verbs == status).findFirst().orElse(LOCAL_ERROR_UNSUPPORTED_OP);
    }
}
