id: irdma.aeqe
title: irdma asynchronous event, GEN2
doc: >-
  An entry of the device's event queue. Nearly every irdma failure shows here first, with more detail than its
  completion gets.
source: Linux 6.12, irdma ctrl.c
kind: event
size: 16
word: le64
log_prefixes: ["WQE: AEQ_ENTRY WQE"]
ring: {owner: valid}
import: [irdma.common, irdma.events.common]
fields:
  - {name: compctx, at: 0, as: hex,
     doc: "The driver's pointer for the QP (qpcompctx in its context), or for the CQ shifted right by one."}
  - {name: qpcqid_low, at: 8, bits: "17:0", doc: The low 18 bits of the QP or CQ number.}
  - {name: qp_cq_id, means: qpcqid_hi << 18 | qpcqid_low, doc: The QP or CQ that the event is about.}
  - {name: wqdescidx, at: 8, bits: "32:18", doc: Where in its work queue the request at fault is.}
  - {name: overflow, at: 8, bits: 33, doc: "The event queue was full, and events were lost."}
  - {name: aecode, at: 8, bits: "45:34", enum: ae_code, doc: What happened.}
  - {name: qpcqid_hi, at: 8, bits: 46, doc: Bit 18 of the QP or CQ number.}
  - {name: aesrc, at: 8, bits: "53:50", enum: ae_source, doc: Which queue or activity raised it.}
  - {name: iwstate, at: 8, bits: "56:54", enum: state, doc: The QP's hardware state. These are not the verbs numbers.}
  - {name: tcpstate, at: 8, bits: "60:57", enum: tcp_state, doc: "The TCP state, for iWARP."}
  - {name: q2data, at: 8, bits: "62:61", doc: "Whether the device saved the offending frame, for iWARP."}
  - {name: valid, at: 8, bits: 63, doc: "The polarity: 1 marks a new entry on the ring's first lap, 0 on the second, and so on."}
