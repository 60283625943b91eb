id: irdma.qpc.roce.gen2
title: irdma RoCE QP context, GEN2
doc: >-
  What the driver hands an E810 with each create or modify of a RoCE QP. It holds no ACK timeout and no RNR timer: the
  driver ignores both attributes.
source: Linux 6.12, irdma ctrl.c
kind: qp-context
size: 256
log_prefixes: ["WQE: QP_HOST CTX WQE"]
import: [irdma.qpc.common]
fields:
  - {use: every}
  - {use: roce}
  - {use: before_gen3}
