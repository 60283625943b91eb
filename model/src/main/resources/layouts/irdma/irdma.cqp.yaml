id: irdma.cqp
title: irdma control queue entry, of any kind
doc: >-
  Any command on irdma's control queue, read according to its opcode. Of a command without a layout of its own, only
  the opcode is decoded.
source: Linux 6.12, irdma ctrl.c
kind: command
size: 64
ring: {owner: wqevalid}
import: [irdma.cqp.common]
fields:
  - {use: header}
  - {use: irdma.cqp.create_qp, without: [opcode, wqevalid], when: opcode == CREATE_QP}
  - {use: irdma.cqp.modify_qp, without: [opcode, wqevalid], when: opcode == MODIFY_QP}
  - {use: irdma.cqp.destroy_qp, without: [opcode, wqevalid], when: opcode == DESTROY_QP}
  - {use: irdma.cqp.create_cq, without: [opcode, wqevalid], when: opcode == CREATE_CQ}
  - {use: irdma.cqp.flush_wqes, without: [opcode, wqevalid], when: opcode == FLUSH_WQES}
  - {use: irdma.cqp.manage_av, without: [opcode, wqevalid], when: opcode >= CREATE_ADDR_HANDLE && opcode <= DESTROY_ADDR_HANDLE}
