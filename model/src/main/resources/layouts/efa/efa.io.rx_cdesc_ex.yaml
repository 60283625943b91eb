id: efa.io.rx_cdesc_ex
title: EFA extended receive completion
doc: The 32-byte form of a receive completion, in a CQ that reports senders' addresses or long writes.
source: amzn-drivers EFA 3.1.0, efa_io_defs.h
kind: cqe
size: 32
ring: {owner: common.flags.phase}
fields:
  - {use: efa.io.rx_cdesc}
  - {name: u.rdma_write.length_hi, at: 16, word: le16, when: common.flags.op_type == RDMA_WRITE,
     doc: Bits 31:16 of the length of a write with immediate data.}
  - {name: u.src_addr, at: 16, word: u8, count: 16, as: ip, when: common.flags.op_type == SEND && ah == 0xffff,
     doc: "The sender's GID, if the CQ was created with set_src_addr."}
