id: hns.common
title: hns's states
source: Linux 6.12, hns_roce_hw_v2.h
enums:
  qp_state: {0: RST, 1: INIT, 2: RTR, 3: RTS, 4: SQD, 5: SQER, 6: ERR, 7: SQ_DRAINING}
  cq_state: {0: INVALID, 1: VALID}
  arm_state: {0: NO_ARMED, 2: REG_NXT_CEQE, 3: REG_NXT_SE_CEQE}
  mpt_state: {0: INVALID, 1: VALID, 2: FREE}
