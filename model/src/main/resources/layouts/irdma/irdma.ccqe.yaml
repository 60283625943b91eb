id: irdma.ccqe
title: irdma control completion
doc: The device's answer to a command on the control queue.
source: Linux 6.12, irdma ctrl.c
kind: response
size: 32
word: le64
ring: {owner: valid}
fields:
  - {name: qpctx, at: 8, as: hex, doc: The driver's pointer for the control queue.}
  - {name: opretval, at: 16, bits: "31:0", doc: "What the command returns, if anything."}
  - {name: minerr, at: 24, bits: "15:0", as: hex, doc: The minor error code.}
  - {name: majerr, at: 24, bits: "31:16", enum: {0: NO_ERROR, 0xf000: OBJCACHE_ERROR, 0xf001: CNTXTCACHE_ERROR, 0xffff: ERROR},
     doc: The major error code.}
  - {name: wqeidx, at: 24, bits: "46:32", doc: The slot of the command that this answers.}
  - {name: error, at: 24, bits: 55, doc: The command failed.}
  - {name: valid, at: 24, bits: 63, doc: "The polarity: 1 marks a new entry on the ring's first lap, 0 on the second, and so on."}
  - {usual: qpctx >> 48 == 0xffff}
