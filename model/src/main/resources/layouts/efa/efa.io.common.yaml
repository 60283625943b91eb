id: efa.io.common
title: What EFA's descriptors share
source: amzn-drivers EFA 3.1.0, efa_io_defs.h
word: le32
enums:
  op_type: {0: SEND, 1: RDMA_READ, 2: RDMA_WRITE, 3: FAST_REG, 4: FAST_INV}
  status:
    0: OK
    1: [FLUSHED, The QP was destroyed or left service with the request still in it.]
    2: [LOCAL_ERROR_QP_INTERNAL_ERROR, The QP failed inside the device.]
    3: [LOCAL_ERROR_UNSUPPORTED_OP, This device or this kind of QP cannot do that operation.]
    4: [LOCAL_ERROR_INVALID_AH, The address handle does not exist.]
    5: [LOCAL_ERROR_INVALID_LKEY, No region with that lkey covers the buffer.]
    6: [LOCAL_ERROR_BAD_LENGTH, The message is too long.]
    7: [REMOTE_ERROR_BAD_ADDRESS, No region of the peer's with that rkey covers the address.]
    8: [REMOTE_ERROR_ABORT, The peer reset the connection.]
    9: [REMOTE_ERROR_BAD_DEST_QPN, "The peer has no such QP, or it is in error; often its process has ended."]
    10: [REMOTE_ERROR_RNR, "The peer had no receive posted, however often the send was tried."]
    11: [REMOTE_ERROR_BAD_LENGTH, The peer's receive buffer was too short.]
    12: [REMOTE_ERROR_BAD_STATUS, The peer answered with a status that made no sense.]
    13: [LOCAL_ERROR_UNRESP_REMOTE, A peer that used to answer has stopped.]
    14: [REMOTE_ERROR_UNKNOWN_PEER, "The peer has no address handle for this end, which reads and writes need."]
    15: [LOCAL_ERROR_UNREACH_REMOTE, The peer has never answered; check the security group's rules.]
    18: [REMOTE_ERROR_FEATURE_MISMATCH, The two QPs were not created with the same features.]
groups:
  address:
    - {name: buf_addr, means: buf_addr_hi << 32 | buf_addr_lo, as: address, doc: The buffer's address.}
    - {name: buf_addr_lo, at: 0, as: hex, doc: Bits 31:0 of the address.}
    - {name: buf_addr_hi, at: 4, as: hex, doc: Bits 63:32 of the address.}
  buffer:
    - {name: length, at: 0, as: bytes, doc: The buffer's length.}
    - {name: lkey, at: 4, as: hex, doc: "The key, of 24 bits, of the region that must cover it."}
    - {use: address, at: 8}
  completion:
    - name: common
      at: 0
      doc: The header of every completion.
      fields:
        - {name: req_id, at: 0, word: le16, doc: "The tag in the request: an index into the provider's table of wr_ids."}
        - {name: status, at: 2, word: u8, enum: status, doc: How the request ended.}
        - name: flags
          at: 3
          word: u8
          doc: The phase, and what completed.
          parts:
            - {name: phase, bits: 0, doc: "1 marks a new entry on the sub-queue's first lap, 0 on the second, and so on."}
            - {name: q_type, bits: "2:1", enum: {1: SEND_QUEUE, 2: RECV_QUEUE}, doc: The queue that the request was in.}
            - {name: has_imm, bits: 3, doc: The sender gave immediate data.}
            - {name: op_type, bits: "6:4", enum: op_type, doc: The operation.}
            - {name: unsolicited, bits: 7, doc: A write with immediate data that used no posted receive.}
        - {name: qp_num, at: 4, word: le16, role: qpn, doc: The local QP.}
