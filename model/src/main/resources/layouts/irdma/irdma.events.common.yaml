id: irdma.events.common
title: irdma's asynchronous event codes
source: Linux 6.12 and 6.18, irdma defs.h
enums:
  ae_source: {0: RSVD, 1: RQ, 2: CQ, 3: RQ_0011, 5: SQ, 6: CQ_0110, 7: SQ_0111, 9: IN_RR_WR, 10: CQ_1010, 11: IN_RR_WR_1011,
    13: OUT_RR, 14: CQ_1110, 15: OUT_RR_1111}
  ae_code:
    0x102: [AMP_UNALLOCATED_STAG, A request named a key that does not exist.]
    0x103: [AMP_INVALID_STAG, A request named a key that is not valid now.]
    0x104: [AMP_BAD_QP, The key is tied to another QP.]
    0x105: [AMP_BAD_PD, The key belongs to another protection domain.]
    0x106: [AMP_BAD_STAG_KEY, "The key's low byte is wrong, so it is probably stale."]
    0x107: [AMP_BAD_STAG_INDEX, The key's index is beyond the table.]
    0x108: [AMP_BOUNDS_VIOLATION, The access goes outside its region.]
    0x109: [AMP_RIGHTS_VIOLATION, The region does not allow that kind of access.]
    0x10a: [AMP_TO_WRAP, The address and length wrap round the address space.]
    0x10c: AMP_FASTREG_VALID_STAG
    0x10d: AMP_FASTREG_MW_STAG
    0x10e: AMP_FASTREG_INVALID_RIGHTS
    0x110: AMP_FASTREG_INVALID_LENGTH
    0x111: AMP_INVALIDATE_SHARED
    0x112: AMP_INVALIDATE_NO_REMOTE_ACCESS_RIGHTS
    0x113: AMP_INVALIDATE_MR_WITH_BOUND_WINDOWS
    0x114: AMP_MWBIND_VALID_STAG
    0x115: AMP_MWBIND_OF_MR_STAG
    0x116: AMP_MWBIND_TO_ZERO_BASED_STAG
    0x117: AMP_MWBIND_TO_MW_STAG
    0x118: AMP_MWBIND_INVALID_RIGHTS
    0x119: AMP_MWBIND_INVALID_BOUNDS
    0x11a: AMP_MWBIND_TO_INVALID_PARENT
    0x11b: AMP_MWBIND_BIND_DISABLED
    0x11c: [PRIV_OPERATION_DENIED, An unprivileged QP tried what only the kernel's may.]
    0x11d: AMP_INVALIDATE_TYPE1_MW
    0x11e: AMP_MWBIND_ZERO_BASED_TYPE1_MW
    0x11f: AMP_FASTREG_INVALID_PBL_HPS_CFG
    0x120: AMP_MWBIND_WRONG_TYPE
    0x121: AMP_FASTREG_PBLE_MISMATCH
    0x132: [UDA_XMIT_DGRAM_TOO_LONG, A datagram is longer than the MTU.]
    0x133: [UDA_XMIT_BAD_PD, The address handle belongs to another protection domain.]
    0x134: UDA_XMIT_DGRAM_TOO_SHORT
    0x135: UDA_L4LEN_INVALID
    0x201: BAD_CLOSE
    0x202: RDMAP_ROE_BAD_LLP_CLOSE
    0x203: [CQ_OPERATION_ERROR, "A CQ has failed, usually by overrunning."]
    0x205: [RDMA_READ_WHILE_ORD_ZERO, A read was posted on a QP that may have none outstanding.]
    0x206: STAG_ZERO_INVALID
    0x207: [IB_RREQ_AND_Q1_FULL, The peer sent more reads than irdsize has room for.]
    0x208: [IB_INVALID_REQUEST, The peer refused a request as invalid.]
    0x209: [SRQ_LIMIT, A shared receive queue has fallen below its limit.]
    0x20a: [WQE_UNEXPECTED_OPCODE, This kind of QP cannot do that operation.]
    0x20b: WQE_INVALID_PARAMETER
    0x20c: WQE_INVALID_FRAG_DATA
    0x20d: [IB_REMOTE_ACCESS_ERROR, "The peer refused the rkey, the address range or the access asked for."]
    0x20e: [IB_REMOTE_OP_ERROR, The peer failed for a reason of its own.]
    0x20f: SRQ_CATASTROPHIC_ERROR
    0x220: WQE_LSMM_TOO_LONG
    0x221: [ATOMIC_ALIGNMENT, An atomic's address is not a multiple of 8.]
    0x222: ATOMIC_MASK
    0x223: INVALID_REQUEST
    0x224: PCIE_ATOMIC_DISABLE
    0x301: DDP_INVALID_MSN_GAP_IN_MSN
    0x303: [DDP_UBE_DDP_MESSAGE_TOO_LONG_FOR_AVAILABLE_BUFFER, A message did not fit the receive buffer.]
    0x304: DDP_UBE_INVALID_DDP_VERSION
    0x305: DDP_UBE_INVALID_MO
    0x306: [DDP_UBE_INVALID_MSN_NO_BUFFER_AVAILABLE, "A message came with no receive posted, which iWARP does not forgive."]
    0x307: DDP_UBE_INVALID_QN
    0x308: DDP_NO_L_BIT
    0x311: RDMAP_ROE_INVALID_RDMAP_VERSION
    0x312: RDMAP_ROE_UNEXPECTED_OPCODE
    0x313: ROE_INVALID_RDMA_READ_REQUEST
    0x314: ROE_INVALID_RDMA_WRITE_OR_READ_RESP
    0x316: [ROCE_RSP_LENGTH_ERROR, A response had the wrong length.]
    0x380: ROCE_EMPTY_MCG
    0x381: ROCE_BAD_MC_IP_ADDR
    0x382: ROCE_BAD_MC_QPID
    0x383: MCG_QP_PROTOCOL_MISMATCH
    0x401: [INVALID_ARP_ENTRY, The next hop's MAC address is not known.]
    0x402: INVALID_TCP_OPTION_RCVD
    0x403: STALE_ARP_ENTRY
    0x406: [INVALID_AH_ENTRY, A datagram named an address handle that does not exist.]
    0x501: LLP_CLOSE_COMPLETE
    0x502: [LLP_CONNECTION_RESET, The peer reset the TCP connection.]
    0x503: LLP_FIN_RECEIVED
    0x504: LLP_RECEIVED_MARKER_AND_LENGTH_FIELDS_DONT_MATCH
    0x505: LLP_RECEIVED_MPA_CRC_ERROR
    0x507: LLP_SEGMENT_TOO_SMALL
    0x508: LLP_SYN_RECEIVED
    0x509: LLP_TERMINATE_RECEIVED
    0x50a: [LLP_TOO_MANY_RETRIES, "No acknowledgement came, however often the request was sent again."]
    0x50b: LLP_TOO_MANY_KEEPALIVE_RETRIES
    0x50c: LLP_DOUBT_REACHABILITY
    0x50e: LLP_CONNECTION_ESTABLISHED
    0x50f: [LLP_TOO_MANY_RNRS, "The peer had no receive posted, however often the request was sent again."]
    0x520: RESOURCE_EXHAUSTION
    0x601: RESET_SENT
    0x602: TERMINATE_SENT
    0x603: RESET_NOT_SENT
    0x700: [LCE_QP_CATASTROPHIC, The QP failed inside the device.]
    0x701: LCE_FUNCTION_CATASTROPHIC
    0x702: [LCE_CQ_CATASTROPHIC, A CQ failed inside the device.]
    0x703: REMOTE_QP_CATASTROPHIC
    0x704: LOCAL_QP_CATASTROPHIC
    0x705: RCE_QP_CATASTROPHIC
    0x900: [QP_SUSPEND_COMPLETE, "The QP has stopped sending, as the move to SQD asked. This is no error."]
    0x901: CQP_DEFERRED_COMPLETE
    0xb0b: ADAPTER_CATASTROPHIC
