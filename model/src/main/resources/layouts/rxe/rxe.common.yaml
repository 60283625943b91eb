id: rxe.common
title: What rxe's send and receive entries share
source: Linux 6.12, rdma_user_rxe.h
word: le32
groups:
  progress:
    - {name: length, at: 0, as: bytes, doc: The whole length of the buffers.}
    - {name: resid, at: 4, as: bytes, doc: How much is still to be moved.}
    - {name: cur_sge, at: 8, doc: The buffer that the next byte comes from or goes to.}
    - {name: num_sge, at: 12, doc: How many buffers follow.}
    - {name: sge_offset, at: 16, doc: How far into the current buffer the driver has got.}
    - {check: num_sge <= 32,
       say: rxe allows at most 32 buffers in a request.}
    - {check: resid <= length,
       say: More is left to move than the request holds.}
  buffers:
    - name: sge
      at: 24
      count: 32
      stride: 16
      length: num_sge
      doc: The local buffers.
      fields:
        - {name: addr, at: 0, word: le64, as: hex, doc: The buffer's address in the process.}
        - {name: length, at: 8, as: bytes, doc: The buffer's length.}
        - {name: lkey, at: 12, as: hex, doc: The key of the region that must cover the buffer.}
