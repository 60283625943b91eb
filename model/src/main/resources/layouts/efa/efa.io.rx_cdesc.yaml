id: efa.io.rx_cdesc
title: EFA receive completion
doc: The completion of a receive. A send completion in the same ring has only the header.
source: amzn-drivers EFA 3.1.0, efa_io_defs.h
kind: cqe
size: 16
word: le16
ring: {owner: common.flags.phase}
import: [efa.io.common]
fields:
  - {use: completion}
  - {name: length, at: 6, as: bytes, doc: How much arrived.}
  - {name: ah, at: 8, doc: This end's address handle for the sender; 0xffff if it has none.}
  - {name: src_qp_num, at: 10, doc: The sender's QP.}
  - {name: imm, at: 12, word: le32, as: hex, doc: "The sender's immediate data, in host order, with has_imm."}
  - {usual: common.flags.q_type == RECV_QUEUE}
