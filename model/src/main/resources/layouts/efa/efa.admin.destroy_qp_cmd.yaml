id: efa.admin.destroy_qp_cmd
title: "EFA command: destroy QP"
doc: Frees a QP.
source: amzn-drivers EFA 3.1.0, efa_admin_cmds_defs.h
kind: command
size: 8
word: le32
ring: {slot: 64, owner: aq_common_desc.flags.phase}
import: [efa.admin.common]
fields:
  - {name: aq_common_desc, at: 0, use: command, doc: The header of every command.}
  - {name: qp_handle, at: 4, doc: "The QP, as the response to its creation named it."}
  - {check: aq_common_desc.opcode == DESTROY_QP,
     say: The opcode is that of another command.}
