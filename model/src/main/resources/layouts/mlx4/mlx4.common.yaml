id: mlx4.common
title: What ConnectX completions share, from mlx4 on
source: Linux 6.12, mlx4/cq.h and mlx4/device.h
word: be32
enums:
  syndrome:
    0x01: [LOCAL_LENGTH_ERR, "Status 1. A message did not fit the receive buffer, or a request was too long."]
    0x02: [LOCAL_QP_OP_ERR, Status 2. The request made no sense for this QP.]
    0x04: [LOCAL_PROT_ERR, "Status 4. A local buffer is not covered by the region that its lkey names, or the bus refused the access."]
    0x05: [WR_FLUSH_ERR, Status 5. The QP was already in error; look for the first failure before this one.]
    0x06: [MW_BIND_ERR, "Status 6. A memory window could not be bound, or a region not registered."]
    0x10: [BAD_RESP_ERR, Status 7. The responder answered with an opcode that does not fit the request.]
    0x11: [LOCAL_ACCESS_ERR, Status 8. An incoming write with immediate data broke a local region's protection.]
    0x12: [REMOTE_INVAL_REQ_ERR, "Status 9. The responder refused the request as invalid, for instance as too long for its buffer."]
    0x13: [REMOTE_ACCESS_ERR, "Status 10. The responder refused the rkey, the address range or the access asked for."]
    0x14: [REMOTE_OP_ERR, Status 11. The responder failed for a reason of its own.]
    0x15: [TRANSPORT_RETRY_EXC_ERR, "Status 12. No acknowledgement came, however often the request was sent again."]
    0x16: [RNR_RETRY_EXC_ERR, "Status 13. The responder had no receive posted, however often the request was sent again."]
    0x22: [REMOTE_ABORTED_ERR, Status 16. The operation was given up.]
  send_opcode: {0x00: NOP, 0x01: SEND_INVAL, 0x08: RDMA_WRITE, 0x09: RDMA_WRITE_IMM, 0x0a: SEND, 0x0b: SEND_IMM, 0x0e: LSO,
    0x10: RDMA_READ, 0x11: ATOMIC_CS, 0x12: ATOMIC_FA, 0x14: MASKED_ATOMIC_CS, 0x15: MASKED_ATOMIC_FA, 0x16: RESIZE,
    0x18: BIND_MW, 0x19: FMR, 0x1b: LOCAL_INVAL, 0x1e: ERROR, 0x1f: CONFIG_CMD}
  recv_opcode: {0x00: RDMA_WRITE_IMM, 0x01: SEND, 0x02: SEND_IMM, 0x03: SEND_INVAL, 0x16: RESIZE, 0x1e: ERROR}
groups:
  ownership:
    - name: owner_sr_opcode
      at: 31
      word: u8
      as: hex
      doc: Whose entry this is, and what it reports.
      parts:
        - {name: owner, bits: 7, doc: "0 marks a new entry on the ring's first lap, 1 on the second, and so on."}
        - {name: is_send, bits: 6, doc: The request was in the send queue.}
        - {name: opcode, bits: "4:0", enum: send_opcode, when: is_send, doc: What completed.}
        - {name: opcode, bits: "4:0", enum: recv_opcode, when: "!is_send", doc: What arrived.}
