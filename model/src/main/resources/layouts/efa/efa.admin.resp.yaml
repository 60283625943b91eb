id: efa.admin.resp
title: "EFA response: any"
doc: The header alone, which is all that a modify or a destroy answers with.
source: amzn-drivers EFA 3.1.0, efa_admin_cmds_defs.h
kind: response
size: 8
word: le32
ring: {slot: 64, owner: acq_common_desc.flags.phase}
import: [efa.admin.common]
fields:
  - {use: response}
