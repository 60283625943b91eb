id: wire.aeth
title: Acknowledgement header
doc: Says whether requests were accepted.
source: Linux 6.12, rxe_hdr.h
kind: packet
size: 4
word: be32
enums:
  answer: {0: ACK, 1: RNR_NAK, 3: NAK}
  nak: {0: SEQUENCE, 1: INVALID_REQUEST, 2: REMOTE_ACCESS, 3: REMOTE_OPERATION, 4: INVALID_RD_REQUEST}
fields:
  - {name: syndrome, at: 0, bits: "31:24", as: hex, doc: "The kind of answer, and its value."}
  - {name: syndrome.opcode, at: 0, bits: "30:29", enum: answer, doc: The kind of answer.}
  - {name: syndrome.credit_count, at: 0, bits: "28:24", when: "syndrome < 32",
     doc: A code for the receives that are posted; 31 gives none.}
  - {name: syndrome.timer, at: 0, bits: "28:24", as: rnr-timer, when: "syndrome >> 5 == 1",
     doc: How long the requester must wait before it sends again.}
  - {name: syndrome.error_code, at: 0, bits: "28:24", enum: nak, when: "syndrome >> 5 == 3", doc: Why it was refused.}
  - {name: msn, at: 0, bits: "23:0", as: number, doc: How many messages the responder has completed.}
