id: mlx5.common
title: What mlx5's completions share
source: Linux 6.12, mlx5/device.h and mlx5/cq.h
word: be32
enums:
  opcode: {0: REQ, 1: RESP_WR_IMM, 2: RESP_SEND, 3: RESP_SEND_IMM, 4: RESP_SEND_INV, 5: RESIZE_CQ, 12: SIG_ERR, 13: REQ_ERR,
    14: RESP_ERR, 15: INVALID}
  wqe_opcode: {0x00: NOP, 0x01: SEND_INVAL, 0x08: RDMA_WRITE, 0x09: RDMA_WRITE_IMM, 0x0a: SEND, 0x0b: SEND_IMM, 0x0e: LSO,
    0x10: RDMA_READ, 0x11: ATOMIC_CS, 0x12: ATOMIC_FA, 0x14: ATOMIC_MASKED_CS, 0x15: ATOMIC_MASKED_FA, 0x18: BIND_MW,
    0x1f: CONFIG_CMD, 0x20: SET_PSV, 0x21: GET_PSV, 0x22: CHECK_PSV, 0x23: DUMP, 0x25: UMR, 0x26: RGET_PSV,
    0x27: RCHECK_PSV, 0x29: ENHANCED_MPSW, 0x2c: FLOW_TBL_ACCESS, 0x2d: ACCESS_ASO}
groups:
  tail:
    - {name: wqe_counter, at: 60, word: be16,
       doc: "The request's position in its queue, counted without wrapping at the ring's end; in 64-byte blocks for a
         send."}
    - {name: signature, at: 62, word: u8, as: hex, doc: A checksum of the entry.}
    - name: op_own
      at: 63
      word: u8
      as: hex
      doc: What the entry reports, and whose it is.
      parts:
        - {name: opcode, bits: "7:4", key: opcode, enum: opcode,
           doc: "The kind of completion: REQ is for the send queue, RESP for the receive queue. INVALID was never written."}
        - {name: format, bits: "3:2", doc: "1 or 2 if the data is in the entry itself, 3 if the entry is compressed."}
        - {name: se, bits: 1, doc: The sender asked for a solicited event.}
        - {name: owner, bits: 0, key: owner, as: number,
           doc: "0 marks a new entry on the ring's first lap, 1 on the second, and so on."}
  request:
    - {name: wqe_opcode, bits: "31:24", enum: wqe_opcode, when: "op_own.opcode in (REQ, REQ_ERR)",
       doc: The operation of the request.}
    - {name: qpn, bits: "23:0", key: qpn, as: number, role: qpn, doc: The local QP.}
