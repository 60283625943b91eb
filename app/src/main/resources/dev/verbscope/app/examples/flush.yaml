# A flood of flushes
name: flush
about: One request fails, and every request behind it ends in WR_FLUSH_ERR (5).
setup:
  a: {}
  b: {}
ops:
  - op: repeat
    times: 3
    ops: [{op: post_recv, side: a, length: 64}]
  - op: post_send
    side: a
    opcode: RDMA_WRITE
    length: 64
    remote: {mr: b0, offset: 0, key_xor: 1}
  - op: repeat
    times: 4
    ops:
      - op: post_send
        side: a
        opcode: RDMA_WRITE
        length: 64
  - {op: run}
