id: efa.admin.create_qp_cmd
title: "EFA command: create QP"
doc: Asks the device for a UD or SRD QP.
source: amzn-drivers EFA 3.1.0, efa_admin_cmds_defs.h
kind: command
size: 64
word: le32
ring: {slot: 64, owner: aq_common_desc.flags.phase}
import: [efa.admin.common]
fields:
  - {name: aq_common_desc, at: 0, use: command, doc: The header of every command.}
  - {name: pd, at: 4, word: le16, doc: The protection domain.}
  - {name: qp_type, at: 6, word: u8, enum: {1: UD, 2: SRD}, role: qp_type, doc: The transport. SRD is reliable but unordered.}
  - name: flags
    at: 7
    word: u8
    as: flags
    doc: Options.
    parts:
      - {name: sq_virt, bits: 0, doc: "sq_base_addr is a virtual address, in the region sq_l_key."}
      - {name: rq_virt, bits: 1, doc: "rq_base_addr is a virtual address, in the region rq_l_key."}
      - {name: unsolicited_write_recv, bits: 2, doc: A write with immediate data completes without using a posted receive.}
  - {name: sq_base_addr, at: 8, word: le64, as: hex, doc: The send ring; 0 when it is in the device's own memory.}
  - {name: rq_base_addr, at: 16, word: le64, as: hex, doc: The receive ring.}
  - {name: send_cq_idx, at: 24, doc: The CQ for send completions.}
  - {name: recv_cq_idx, at: 28, doc: The CQ for receive completions.}
  - {name: sq_l_key, at: 32, as: hex, doc: "The region that holds the send ring, with sq_virt."}
  - {name: rq_l_key, at: 36, as: hex, doc: "The region that holds the receive ring, with rq_virt."}
  - name: qp_alloc_size
    at: 40
    doc: The sizes of the rings.
    fields:
      - {name: send_queue_ring_size, at: 0, as: bytes, doc: The send ring's size.}
      - {name: send_queue_depth, at: 4, doc: How many sends may be outstanding.}
      - {name: recv_queue_ring_size, at: 8, as: bytes, doc: The receive ring's size.}
      - {name: recv_queue_depth, at: 12, doc: How many receives may be outstanding.}
  - {name: uar, at: 56, word: le16, doc: The doorbell page of the process that owns the QP.}
  - {name: sl, at: 58, word: u8, doc: The service level. Linux 6.12 does not have it.}
  - {check: aq_common_desc.opcode == CREATE_QP,
     say: The opcode is that of another command.}
