id: irdma.cqp.create_qp
title: "irdma command: create QP"
doc: Tells the device to take on a QP, whose context the driver has just written.
source: Linux 6.12, irdma ctrl.c
kind: command
size: 64
log_prefixes: ["WQE: QP_CREATE WQE"]
ring: {owner: wqevalid}
import: [irdma.cqp.common]
fields:
  - {use: header}
  - {use: qp}
  - {use: transition}
  - {check: opcode == CREATE_QP,
     say: The opcode is that of another command.}
