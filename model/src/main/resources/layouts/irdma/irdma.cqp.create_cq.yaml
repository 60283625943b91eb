id: irdma.cqp.create_cq
title: "irdma command: create CQ"
doc: Tells the device where a completion queue is. A CQ has no context besides this.
source: Linux 6.12, irdma ctrl.c, with GEN2's field widths
kind: command
size: 64
word: le64
log_prefixes: ["WQE: CQ_CREATE WQE"]
ring: {owner: wqevalid}
import: [irdma.cqp.common]
fields:
  - {use: header}
  - {name: cqsize, at: 0, bits: "20:0",
     doc: "The number of slots. GEN2 asks for twice the entries wanted, since one may take two."}
  - {name: cqctx, at: 8, bits: "62:0", means: cqctx << 1, as: address,
     doc: "The driver's pointer for the CQ, stored without its lowest bit."}
  - {name: shadow_read_threshold, at: 16, bits: "17:0",
     doc: "When this few slots seem free, the device reads the consumer's index again."}
  - {name: cqid, at: 24, bits: "18:0", doc: The CQ's number.}
  - {name: ceqid, at: 24, bits: "31:22", doc: The event queue that its notifications go to.}
  - {name: lpblsize, at: 24, bits: "45:44", doc: "The depth of the page list, for a virtually mapped ring."}
  - {name: chkoverflow, at: 24, bits: 46, doc: Raise an event when the ring overflows.}
  - {name: virtmap, at: 24, bits: 47, doc: The ring is virtually mapped; see firstpmpblidx.}
  - {name: enceqemask, at: 24, bits: 48, doc: Keep at most one notification for this CQ in the event queue.}
  - {name: ceqidvalid, at: 24, bits: 49, doc: ceqid is filled in.}
  - {name: tphen, at: 24, bits: 60, doc: Give a PCIe cache hint when writing entries.}
  - {name: avoidmemcnflct, at: 24, bits: 61, doc: "Make each slot 64 bytes, so that no two share a cache line."}
  - {name: cq_pa, at: 32, as: hex, doc: "The ring's bus address, unless it is virtually mapped."}
  - {name: shadow_area_pa, at: 40, as: hex, doc: The bus address of the consumer's index and arming bits.}
  - {name: firstpmpblidx, at: 48, bits: "27:0", doc: The ring's first entry in the page list.}
  - {name: tphval, at: 56, bits: "7:0", doc: The PCIe cache hint.}
  - {name: vsiidx, at: 56, bits: "17:8", doc: The virtual interface that the CQ belongs to.}
  - {check: opcode == CREATE_CQ,
     say: The opcode is that of another command.}
