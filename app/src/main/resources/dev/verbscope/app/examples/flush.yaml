# A flood of flushes
name: flush
about: One request fails, and every request behind it ends in WR_FLUSH_ERR (5).
setup:
  a: {cap: {max_send_wr: 7, max_recv_wr: 7}, send_cq: 7, recv_cq: 7}
  b: {cap: {max_send_wr: 7, max_recv_wr: 7}, send_cq: 7, recv_cq: 7}
ops:
  - {op: repeat, times: 3, ops: [{op: post_recv, side: a, length: 64}]}
  - op: post_send
    side: a
    opcode: RDMA_WRITE
    length: 64
    remote: {mr: b0, offset: 0, key_xor: 1}
  - {op: repeat, times: 4, ops: [{op: post_send, side: a, opcode: RDMA_WRITE, length: 64}]}
  - {op: run}
