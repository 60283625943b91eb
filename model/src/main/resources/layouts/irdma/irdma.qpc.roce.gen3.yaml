id: irdma.qpc.roce.gen3
title: irdma RoCE QP context, GEN3
doc: >-
  What the driver hands a GEN3 device with each create or modify of a RoCE QP. It holds neither the QP's number nor
  its state; both are in the command that follows it.
source: Linux 6.18, irdma ctrl.c
kind: qp-context
size: 256
word: le64
log_prefixes: ["WQE: QP_HOST ROCE CTX WQE"]
fields:
  - {use: irdma.qpc.roce.gen3@patch}
  - {name: use_srq, at: 0, bits: 10, doc: "Receives come from the shared queue srq_id, not from the QP's own ring."}
  - {name: remote_atomic_en, at: 160, bits: 18, doc: Accept incoming atomic operations.}
  - {name: srq_id, at: 200, bits: "15:0", doc: "The shared receive queue, with use_srq."}
  - {when: "!use_srq", check: srq_id == 0,
     say: "A shared receive queue is named, but use_srq is off."}
