id: efa.admin.query_qp_resp
title: "EFA response: query QP"
doc: A QP's state and attributes, as the device has them.
source: amzn-drivers EFA 3.1.0, efa_admin_cmds_defs.h
kind: response
size: 24
word: le32
ring: {slot: 64, owner: acq_common_desc.flags.phase}
import: [efa.admin.common]
fields:
  - {use: response}
  - {name: qp_state, at: 8, enum: qp_state, role: state, doc: The QP's state.}
  - {name: qkey, at: 12, as: hex, doc: The key that incoming messages must carry.}
  - {name: sq_psn, at: 16, doc: The PSN of the send queue.}
  - {name: sq_draining, at: 20, word: u8, doc: "In SQD, 1 while sends are still outstanding."}
  - {name: rnr_retry, at: 21, word: u8, doc: How often an SRD send is tried again when the receiver has no buffer.}
