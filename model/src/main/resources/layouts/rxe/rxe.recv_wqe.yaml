id: rxe.recv_wqe
title: rxe receive request
doc: One slot of a software RoCE receive queue or shared receive queue.
source: Linux 6.12, rdma_user_rxe.h
kind: wqe
size: 40
max_size: 552
length: 40 + 16 * dma.num_sge
word: le32
ring: {slot: 64}
import: [rxe.common]
fields:
  - {name: wr_id, at: 0, word: le64, as: hex, doc: "The caller's own tag, which comes back in the completion."}
  - name: dma
    at: 16
    doc: Where the message goes, and how much of it has arrived.
    fields:
      - {use: progress}
      - {use: buffers}
      - {usual: num_sge > 0 && length == sum(sge.length)}
