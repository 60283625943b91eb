id: irdma.common
title: irdma's states and types
source: Linux 6.12 and 6.18, irdma defs.h
enums:
  tcp_state: {0: NON_EXISTENT, 1: CLOSED, 2: LISTEN, 3: SYN_SEND, 4: SYN_RECEIVED, 5: ESTABLISHED, 6: CLOSE_WAIT,
    7: FIN_WAIT_1, 8: CLOSING, 9: LAST_ACK, 10: FIN_WAIT_2, 11: TIME_WAIT, 12: RESERVED_1, 13: RESERVED_2, 14: RESERVED_3,
    15: RESERVED_4}
  state: {0: INVALID, 1: IDLE, 2: RTS, 3: SQD or CLOSING, 4: RTR, 5: TERMINATE, 6: ERROR}
  roce_state: {0: INVALID, 1: IDLE, 2: RTS, 3: SQD, 4: RTR, 5: TERMINATE, 6: ERROR}
  iwarp_state: {0: INVALID, 1: IDLE, 2: RTS, 3: CLOSING, 4: RTR, 5: TERMINATE, 6: ERROR}
  qp_type: {1: IWARP, 2: UDA, 3: ROCE_RC, 4: ROCE_UD}
  flush_code:
    0: INVALID
    1: [GENERAL_ERR, "Reported as WR_FLUSH_ERR: this request did nothing wrong, its QP was already in error."]
    2: [PROT_ERR, Reported as LOC_PROT_ERR.]
    3: [REM_ACCESS_ERR, Reported as REM_ACCESS_ERR.]
    4: [LOC_QP_OP_ERR, Reported as LOC_QP_OP_ERR.]
    5: [REM_OP_ERR, Reported as REM_OP_ERR.]
    6: [LOC_LEN_ERR, Reported as LOC_LEN_ERR.]
    7: [FATAL_ERR, Reported as FATAL_ERR.]
    8: [RETRY_EXC_ERR, Reported as RETRY_EXC_ERR.]
    9: [MW_BIND_ERR, Reported as MW_BIND_ERR.]
    10: [REM_INV_REQ_ERR, Reported as REM_INV_REQ_ERR.]
    11: [RNR_RETRY_EXC_ERR, "Reported as RNR_RETRY_EXC_ERR, from Linux 6.18."]
