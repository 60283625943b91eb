id: irdma.cqp.destroy_qp
title: "irdma command: destroy QP"
source: Linux 6.12, irdma ctrl.c
doc: Tells the device to let go of a QP.
kind: command
size: 64
word: le64
log_prefixes: ["WQE: QP_DESTROY WQE"]
ring: {owner: wqevalid}
import: [irdma.cqp.common]
fields:
  - {use: header}
  - {use: qp}
  - {name: ignoremwbound, at: 24, bits: 54, doc: Go ahead even if memory windows are still bound to the QP.}
  - {name: removehashentry, at: 24, bits: 55, doc: Remove the connection from the device's lookup table.}
  - {check: opcode == DESTROY_QP,
     say: The opcode is that of another command.}
