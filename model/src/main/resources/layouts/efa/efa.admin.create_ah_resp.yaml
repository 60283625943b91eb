id: efa.admin.create_ah_resp
title: "EFA response: create address handle"
doc: The new handle's number.
source: amzn-drivers EFA 3.1.0, efa_admin_cmds_defs.h
kind: response
size: 12
word: le32
ring: {slot: 64, owner: acq_common_desc.flags.phase}
import: [efa.admin.common]
fields:
  - {use: response}
  - {name: ah, at: 8, word: le16, doc: "What a send puts in meta.ah, and a completion reports of its sender."}
