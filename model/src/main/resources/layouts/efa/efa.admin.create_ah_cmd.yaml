id: efa.admin.create_ah_cmd
title: "EFA command: create address handle"
doc: Asks for a handle that sends can name their destination by.
source: amzn-drivers EFA 3.1.0, efa_admin_cmds_defs.h
kind: command
size: 24
word: le32
ring: {slot: 64, owner: aq_common_desc.flags.phase}
import: [efa.admin.common]
fields:
  - {name: aq_common_desc, at: 0, use: command, doc: The header of every command.}
  - {name: dest_addr, at: 4, word: u8, count: 16, as: ip, doc: The destination's GID.}
  - {name: pd, at: 20, word: le16, doc: The protection domain.}
  - {check: aq_common_desc.opcode == CREATE_AH,
     say: The opcode is that of another command.}
