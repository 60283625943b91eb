id: efa.admin.cmd
title: EFA admin queue entry, of any kind
doc: >-
  Any slot of EFA's admin queue, read according to its opcode. Of a command without a layout of its own, only the
  header is decoded.
source: amzn-drivers EFA 3.1.0, efa_admin_cmds_defs.h
kind: command
size: 64
ring: {owner: aq_common_desc.flags.phase}
import: [efa.admin.common]
fields:
  - {name: aq_common_desc, at: 0, use: command, doc: The header of every command.}
  - {use: efa.admin.create_qp_cmd, without: aq_common_desc, when: aq_common_desc.opcode == CREATE_QP}
  - {use: efa.admin.modify_qp_cmd, without: aq_common_desc, when: aq_common_desc.opcode == MODIFY_QP}
  - {use: efa.admin.query_qp_cmd, without: aq_common_desc, when: aq_common_desc.opcode == QUERY_QP}
  - {use: efa.admin.destroy_qp_cmd, without: aq_common_desc, when: aq_common_desc.opcode == DESTROY_QP}
  - {use: efa.admin.create_ah_cmd, without: aq_common_desc, when: aq_common_desc.opcode == CREATE_AH}
  - {use: efa.admin.create_cq_cmd, without: aq_common_desc, when: aq_common_desc.opcode == CREATE_CQ}
  - {use: efa.admin.get_stats_cmd, when: aq_common_desc.opcode == GET_STATS}
