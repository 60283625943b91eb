id: efa.admin.create_cq_resp
title: "EFA response: create CQ"
doc: The new CQ's number and real depth.
source: amzn-drivers EFA 3.1.0, efa_admin_cmds_defs.h
kind: response
size: 20
word: le32
ring: {slot: 64, owner: acq_common_desc.flags.phase}
import: [efa.admin.common]
fields:
  - {use: response}
  - {name: cq_idx, at: 8, word: le16, doc: The CQ's number.}
  - {name: sub_cq_actual_depth, at: 10, word: le16, doc: The entries in each sub-queue.}
  - {name: db_offset, at: 12, as: hex, doc: "Its doorbell, within the doorbell BAR."}
  - {name: flags, at: 16, flags: {0: DB_VALID}, doc: Whether it has a doorbell.}
