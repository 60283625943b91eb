id: irdma.wqe.write
title: irdma RDMA write request
doc: "A write in an irdma send queue: 1 to 8 quanta of 32 bytes, with the header in the last word of the first."
source: Linux 6.12, irdma uk.c
kind: wqe
size: 32
max_size: 256
length: "32 * (inlinedataflag ? (inlinedatalen + 53) / 31 : (addfragcnt + 3) / 2)"
ring: {slot: 32, owner: valid}
import: [irdma.wqe.common]
fields:
  - {use: header}
  - {use: remote}
  - {use: payload}
  - {check: "opcode in (RDMA_WRITE, RDMA_WRITE_SOL)",
     say: The opcode is not that of a write.}
  - {usual: remstag != 0 && remto != 0}
