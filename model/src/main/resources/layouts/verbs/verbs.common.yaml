id: verbs.common
title: Values that the verbs interface itself defines
source: Linux 6.12, include/rdma/ib_verbs.h
enums:
  wc_status:
    0: SUCCESS
    1: [LOC_LEN_ERR, "A message did not fit the receive buffer, or a request was longer than the port allows."]
    2: [LOC_QP_OP_ERR, The request made no sense for this QP.]
    3: LOC_EEC_OP_ERR
    4: [LOC_PROT_ERR, A local buffer is not covered by the region that its lkey names.]
    5: [WR_FLUSH_ERR, The QP was already in error. Look for the first failure before this one.]
    6: [MW_BIND_ERR, A memory window could not be bound.]
    7: [BAD_RESP_ERR, The responder answered with an opcode that does not fit the request.]
    8: [LOC_ACCESS_ERR, An incoming write with immediate data broke a local region's protection.]
    9: [REM_INV_REQ_ERR, "The responder refused the request as invalid, for instance as too long for its receive buffer."]
    10: [REM_ACCESS_ERR, "The responder refused the rkey, the address range or the access asked for."]
    11: [REM_OP_ERR, The responder failed for a reason of its own.]
    12: [RETRY_EXC_ERR, "No acknowledgement came, however often the request was sent again."]
    13: [RNR_RETRY_EXC_ERR, "The responder had no receive posted, however often the request was sent again."]
    14: LOC_RDD_VIOL_ERR
    15: REM_INV_RD_REQ_ERR
    16: [REM_ABORT_ERR, The responder gave up on the operation.]
    17: INV_EECN_ERR
    18: INV_EEC_STATE_ERR
    19: [FATAL_ERR, The device failed.]
    20: RESP_TIMEOUT_ERR
    21: [GENERAL_ERR, An error that no other status describes.]
  wc_opcode: {0: SEND, 1: RDMA_WRITE, 2: RDMA_READ, 3: COMP_SWAP, 4: FETCH_ADD, 5: BIND_MW, 6: LOCAL_INV, 7: TSO, 8: FLUSH,
    9: ATOMIC_WRITE, 10: REG_MR, 11: MASKED_COMP_SWAP, 12: MASKED_FETCH_ADD, 128: RECV, 129: RECV_RDMA_WITH_IMM}
  wc_flags: {0: GRH, 1: WITH_IMM, 2: WITH_INVALIDATE, 3: IP_CSUM_OK, 4: WITH_SMAC, 5: WITH_VLAN, 6: WITH_NETWORK_HDR_TYPE}
  wr_opcode: {0: RDMA_WRITE, 1: RDMA_WRITE_WITH_IMM, 2: SEND, 3: SEND_WITH_IMM, 4: RDMA_READ, 5: ATOMIC_CMP_AND_SWP,
    6: ATOMIC_FETCH_AND_ADD, 7: LOCAL_INV, 8: BIND_MW, 9: SEND_WITH_INV, 10: TSO, 11: RDMA_READ_WITH_INV,
    12: MASKED_ATOMIC_CMP_AND_SWP, 13: MASKED_ATOMIC_FETCH_AND_ADD, 14: FLUSH, 15: ATOMIC_WRITE, 0x20: REG_MR,
    0x21: REG_MR_INTEGRITY}
  send_flags: {0: FENCE, 1: SIGNALED, 2: SOLICITED, 3: INLINE, 4: IP_CSUM}
  access_flags: {0: LOCAL_WRITE, 1: REMOTE_WRITE, 2: REMOTE_READ, 3: REMOTE_ATOMIC, 4: MW_BIND, 5: ZERO_BASED, 6: ON_DEMAND,
    7: HUGETLB, 8: FLUSH_GLOBAL, 9: FLUSH_PERSISTENT}
  mtu: {1: 256, 2: 512, 3: 1024, 4: 2048, 5: 4096}
