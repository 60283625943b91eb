id: efa.admin.create_qp_resp
title: "EFA response: create QP"
doc: The new QP's number and doorbells.
source: amzn-drivers EFA 3.1.0, efa_admin_cmds_defs.h
kind: response
size: 32
word: le32
ring: {slot: 64, owner: acq_common_desc.flags.phase}
import: [efa.admin.common]
fields:
  - {use: response}
  - {name: qp_handle, at: 8, doc: What later commands call the QP.}
  - {name: qp_num, at: 12, word: le16, role: qpn, doc: What peers and completions call it.}
  - {name: send_sub_cq_idx, at: 16, word: le16, doc: The sub-queue of its CQ that sends complete into.}
  - {name: recv_sub_cq_idx, at: 18, word: le16, doc: The sub-queue that receives complete into.}
  - {name: sq_db_offset, at: 20, as: hex, doc: "The send doorbell, within the doorbell BAR."}
  - {name: rq_db_offset, at: 24, as: hex, doc: The receive doorbell.}
  - {name: llq_descriptors_offset, at: 28, as: hex, doc: "The send ring, within the device's memory BAR."}
