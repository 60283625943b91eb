id: irdma.wqe.send
title: irdma send request
doc: "A send in an irdma send queue: 1 to 8 quanta of 32 bytes, with the header in the last word of the first."
source: Linux 6.12, irdma uk.c
kind: wqe
size: 32
max_size: 256
length: "32 * (inlinedataflag ? (inlinedatalen + 53) / 31 : (addfragcnt + 3) / 2)"
ring: {slot: 32, owner: valid}
import: [irdma.wqe.common]
fields:
  - {use: header}
  - {use: send}
  - {use: payload}
  - {check: opcode >= RDMA_SEND && opcode <= RDMA_SEND_SOL_EVENT_INV,
     say: The opcode is not that of a send.}
