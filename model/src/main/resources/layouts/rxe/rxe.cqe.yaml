id: rxe.cqe
title: rxe completion
doc: One slot of a software RoCE completion queue, as the kernel writes it for a process (struct ib_uverbs_wc).
source: Linux 6.12, ib_user_verbs.h
kind: cqe
size: 48
word: le32
ring: {slot: 128}
import: [verbs.common]
fields:
  - {name: wr_id, at: 0, word: le64, as: hex, doc: The caller's own tag for the request.}
  - {name: status, at: 8, enum: wc_status,
     doc: "How the request ended. After a failure only wr_id, status and qp_num can be trusted."}
  - {name: opcode, at: 12, enum: wc_opcode, doc: What completed.}
  - {name: vendor_err, at: 16, as: hex, doc: A driver's own error code; rxe has none.}
  - {name: byte_len, at: 20, as: bytes, doc: Bytes transferred. A UD receive also counts the 40 bytes of routing header.}
  - name: ex
    at: 24
    doc: Two readings of the same bytes; wc_flags says which, if either, applies.
    fields:
      - {name: imm_data, at: 0, word: be32, as: hex, doc: "The sender's immediate data, with WITH_IMM."}
      - {name: invalidate_rkey, at: 0, as: hex, doc: "The key that the sender invalidated, with WITH_INVALIDATE."}
  - {name: qp_num, at: 28, role: qpn, doc: The local QP that the request was posted on.}
  - {name: src_qp, at: 32, doc: "The sender's QP, for a datagram."}
  - {name: wc_flags, at: 36, flags: wc_flags, doc: Which of the optional fields are filled in.}
  - {name: pkey_index, at: 40, word: le16, doc: The partition of a management datagram.}
  - {name: slid, at: 42, word: le16, doc: The sender's LID; RoCE has none.}
  - {name: sl, at: 44, word: u8, doc: The service level.}
  - {name: dlid_path_bits, at: 45, word: u8, doc: The low bits of the destination LID; RoCE has none.}
  - {name: port_num, at: 46, word: u8, doc: The port that received the message.}
  - {check: qp_num < 0x1000000,
     say: A QP number has only 24 bits.}
  - {usual: port_num <= 1 && qp_num != 0}
