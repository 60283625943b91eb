id: irdma.aeqe.gen3
title: irdma asynchronous event, GEN3
doc: >-
  An entry of a GEN3 device's event queue. It says what GEN2's does, but every field except valid has moved, and the
  log prefix is the same.
source: Linux 6.18, irdma defs.h
kind: event
size: 16
word: le64
log_prefixes: ["WQE: AEQ_ENTRY WQE"]
ring: {owner: valid}
import: [irdma.common, irdma.events.common]
fields:
  - {name: tcpstate_gen_3, at: 0, bits: "3:0", enum: tcp_state, alias: tcpstate, doc: "The TCP state, for iWARP."}
  - {name: q2data_gen_3, at: 0, bits: "5:4", alias: q2data, doc: "Whether the device saved the offending frame, for iWARP."}
  - {name: cmpl_ctxt, at: 0, bits: "63:6", key: compctx, alias: compctx, means: cmpl_ctxt << 6, as: address,
     doc: "The driver's pointer for the QP or CQ, without its low 6 bits."}
  - {name: qpcqid_gen_3, at: 8, bits: "24:0", key: qp_cq_id, alias: qp_cq_id, as: number,
     doc: The QP or CQ that the event is about.}
  - {name: aesrc_gen_3, at: 8, bits: "28:25", enum: ae_source, alias: aesrc, doc: Which queue or activity raised it.}
  - {name: iwstate_gen_3, at: 8, bits: "31:29", enum: state, alias: iwstate,
     doc: The QP's hardware state. These are not the verbs numbers.}
  - {name: wqdescidx_gen_3, at: 8, bits: "49:32", alias: wqdescidx, doc: Where in its work queue the request at fault is.}
  - {name: aecode_gen_3, at: 8, bits: "61:50", enum: ae_code, alias: aecode, doc: What happened.}
  - {name: overflow_gen_3, at: 8, bits: 62, alias: overflow, doc: "The event queue was full, and events were lost."}
  - {name: valid, at: 8, bits: 63, doc: "The polarity: 1 marks a new entry on the ring's first lap, 0 on the second, and so on."}
