id: irdma.cqp.modify_qp
title: "irdma command: modify QP"
doc: >-
  Moves a QP to another hardware state, and says which parts of its context to read again. A modify whose mask has no
  state sends no command.
source: Linux 6.12, irdma ctrl.c
kind: command
size: 64
word: le64
log_prefixes: ["WQE: QP_MODIFY WQE"]
ring: {owner: wqevalid}
import: [irdma.cqp.common]
fields:
  - {use: header}
  - {use: qp}
  - {use: transition}
  - {name: newmss, at: 8, bits: "45:32", doc: "The new segment size, with msschange."}
  - {name: termlen, at: 8, bits: "51:48", doc: The length of the iWARP terminate message to send.}
  - {name: cachedvarvalid, at: 24, bits: 44, doc: Take the cached TCP variables from the context.}
  - {name: msschange, at: 24, bits: 52, doc: Use newmss.}
  - {name: removehashentry, at: 24, bits: 55, doc: Remove the connection from the device's lookup table.}
  - {name: termact, at: 24, bits: "57:56", enum: {0: SEND_TERM_AND_FIN, 1: SEND_TERM_ONLY, 2: SEND_FIN_ONLY, 3: DONOT_SEND_TERM_OR_FIN}, when: nextiwstate == 5,
     doc: What to send on entering TERMINATE.}
  - {name: termact, at: 24, bits: "57:56", when: nextiwstate != 5, doc: Used only on entering TERMINATE.}
  - {name: resetcon, at: 24, bits: 58, doc: Reset the TCP connection.}
  - {check: opcode == MODIFY_QP,
     say: The opcode is that of another command.}
