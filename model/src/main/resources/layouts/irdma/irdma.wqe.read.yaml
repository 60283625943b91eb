id: irdma.wqe.read
title: irdma RDMA read request
doc: A read in an irdma send queue. The buffers are where the data will land.
source: Linux 6.12, irdma uk.c
kind: wqe
size: 32
max_size: 256
length: 32 * ((addfragcnt + 3) / 2)
ring: {slot: 32, owner: valid}
import: [irdma.wqe.common]
fields:
  - {use: header, without: [immdataflag, inlinedataflag]}
  - {use: remote}
  - {use: first_fragment}
  - {use: more_fragments}
  - {check: "opcode in (RDMA_READ, RDMA_READ_LOC_INV)",
     say: The opcode is not that of a read.}
