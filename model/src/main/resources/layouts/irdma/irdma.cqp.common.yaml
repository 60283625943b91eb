id: irdma.cqp.common
title: What irdma's control commands share
source: Linux 6.12, irdma ctrl.c
word: le64
import: [irdma.common]
enums:
  opcode: {0x00: CREATE_QP, 0x01: MODIFY_QP, 0x02: DESTROY_QP, 0x03: CREATE_CQ, 0x04: MODIFY_CQ, 0x05: DESTROY_CQ,
    0x06: CREATE_SRQ, 0x07: MODIFY_SRQ, 0x08: DESTROY_SRQ, 0x09: ALLOC_STAG, 0x0a: REG_MR, 0x0b: QUERY_STAG, 0x0c: REG_SMR,
    0x0d: DEALLOC_STAG, 0x0e: MANAGE_LOC_MAC_TABLE, 0x0f: MANAGE_ARP, 0x10: MANAGE_VF_PBLE_BP, 0x11: MANAGE_PUSH_PAGES,
    0x12: QUERY_RDMA_FEATURES, 0x13: UPLOAD_CONTEXT, 0x14: ALLOCATE_LOC_MAC_TABLE_ENTRY, 0x15: MANAGE_HMC_PM_FUNC_TABLE,
    0x16: CREATE_CEQ, 0x18: DESTROY_CEQ, 0x19: CREATE_AEQ, 0x1b: DESTROY_AEQ, 0x1c: CREATE_ADDR_HANDLE,
    0x1d: MODIFY_ADDR_HANDLE, 0x1e: DESTROY_ADDR_HANDLE, 0x1f: UPDATE_PE_SDS, 0x20: QUERY_FPM_VAL, 0x21: COMMIT_FPM_VAL,
    0x22: FLUSH_WQES or GEN_AE, 0x23: MANAGE_APBVT, 0x24: NOP, 0x25: MANAGE_QUAD_HASH_TABLE_ENTRY, 0x26: CREATE_MCAST_GRP,
    0x27: MODIFY_MCAST_GRP, 0x28: DESTROY_MCAST_GRP, 0x29: SUSPEND_QP, 0x2a: RESUME_QP, 0x2b: SHMC_PAGES_ALLOCATED,
    0x2c: WORK_SCHED_NODE, 0x2d: MANAGE_STATS, 0x2e: GATHER_STATS, 0x2f: UP_MAP}
groups:
  header:
    - {name: opcode, at: 24, bits: "37:32", enum: opcode, doc: The command.}
    - {name: wqevalid, at: 24, bits: 63,
       doc: "The polarity: 1 marks a new entry on the ring's first lap, 0 on the second, and so on."}
  qp:
    - {name: qpctx, at: 16, as: hex, doc: The bus address of the 256-byte context that the device is to read.}
    - {name: qpid, at: 24, bits: "23:0", role: qpn, doc: The QP's number.}
    - {name: qptype, at: 24, bits: "50:48", enum: qp_type, doc: The kind of QP.}
    - {name: dbshadowaddr, at: 40, as: hex, doc: The bus address at which the device reports how far it has read the send queue.}
    - {usual: qpctx != 0 && qptype != 0 && (qpctx & 0xff) == 0}
  transition:
    - {name: ordvalid, at: 24, bits: 42, doc: Take the read limit from the context.}
    - {name: toectxvalid, at: 24, bits: 43, doc: Take the TCP state from the context.}
    - {name: vq, at: 24, bits: 45,
       doc: "The rings are virtually mapped, so the context holds page list indices rather than addresses."}
    - {name: forceloopback, at: 24, bits: 46, doc: Turn the QP's packets round inside the device.}
    - {name: cqnumvalid, at: 24, bits: 47, doc: Take the CQ numbers from the context.}
    - {name: macvalid, at: 24, bits: 51, doc: Take the MAC address from the context.}
    - {name: arptabidxvalid, at: 24, bits: 59, doc: Take the ARP index from the context.}
    - {name: nextiwstate, at: 24, bits: "62:60", enum: roce_state, role: state, when: "qptype in (ROCE_RC, ROCE_UD)",
       doc: "The hardware state to enter. INIT is IDLE; SQE, ERR and RESET are all ERROR."}
    - {name: nextiwstate, at: 24, bits: "62:60", enum: iwarp_state, role: state, when: qptype == IWARP,
       doc: "The hardware state to enter. INIT and RTR are IDLE, SQD is CLOSING and SQE is TERMINATE."}
    - {name: nextiwstate, at: 24, bits: "62:60", enum: state, role: state, when: "!(qptype in (ROCE_RC, ROCE_UD, IWARP))",
       doc: The hardware state to enter.}
