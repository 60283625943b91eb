id: efa.admin.get_stats_cmd
title: "EFA command: get statistics"
doc: Asks for one kind of statistics. The response does not repeat which.
source: amzn-drivers EFA 3.1.0, efa_admin_cmds_defs.h
kind: command
size: 20
word: le32
ring: {slot: 64, owner: aq_common_descriptor.flags.phase}
import: [efa.admin.common]
fields:
  - {name: aq_common_descriptor, at: 0, use: command, doc: The header of every command.}
  - name: u.control_buffer
    at: 4
    doc: A buffer for further data; the driver gives none.
    fields:
      - {name: length, at: 0, as: bytes, doc: Its length.}
      - {name: address, at: 4, use: address, doc: Its bus address.}
  - {name: type, at: 16, word: u8, enum: {0: BASIC, 1: MESSAGES, 2: RDMA_READ, 3: RDMA_WRITE, 4: NETWORK},
     doc: The kind of statistics.}
  - {name: scope, at: 17, word: u8, enum: {0: ALL, 1: QUEUE}, doc: Whether to count the whole device or one queue.}
  - {name: scope_modifier, at: 18, word: le16, doc: "The queue, with the scope QUEUE."}
  - {check: aq_common_descriptor.opcode == GET_STATS,
     say: The opcode is that of another command.}
