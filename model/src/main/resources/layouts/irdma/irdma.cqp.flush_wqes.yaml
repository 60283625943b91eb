id: irdma.cqp.flush_wqes
title: "irdma command: flush a QP's queues"
doc: Has the device write one failed completion for each queue, with the codes that the driver chooses.
source: Linux 6.12, irdma ctrl.c
kind: command
size: 64
word: le64
log_prefixes: ["WQE: QP_FLUSH WQE", "WQE: GEN_AE WQE"]
ring: {owner: wqevalid}
import: [irdma.common, irdma.cqp.common]
fields:
  - {use: header}
  - {name: aecode, at: 8, bits: "15:0", as: hex, doc: "The event to raise, with generate_ae."}
  - {name: aesource, at: 8, bits: "19:16", doc: The source to give that event.}
  - {name: rqmnerr, at: 16, bits: "15:0", enum: flush_code, doc: The minor code for the receive queue's completion.}
  - {name: rqmjerr, at: 16, bits: "31:16", doc: Its major code; 1 is a flush.}
  - {name: sqmnerr, at: 16, bits: "47:32", enum: flush_code, doc: The minor code for the send queue's completion.}
  - {name: sqmjerr, at: 16, bits: "63:48", doc: Its major code; 1 is a flush.}
  - {name: qpid, at: 24, bits: "23:0", role: qpn, doc: The QP's number.}
  - {name: generate_ae, at: 24, bits: 59, doc: Also raise an asynchronous event.}
  - {name: userflcode, at: 24, bits: 60, doc: Use the codes given here rather than the device's own.}
  - {name: flushsq, at: 24, bits: 61, doc: Flush the send queue.}
  - {name: flushrq, at: 24, bits: 62, doc: Flush the receive queue.}
  - {check: opcode == FLUSH_WQES,
     say: The opcode is that of another command.}
