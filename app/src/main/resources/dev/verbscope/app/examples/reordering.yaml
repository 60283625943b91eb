# Reordering
name: reordering
about: The second write overtakes the first, and RC treats that as a loss.
setup: {a: {}, b: {}}
ops:
  - {op: post_send, side: a, opcode: RDMA_WRITE, length: 64}
  - {op: post_send, side: a, opcode: RDMA_WRITE, length: 64}
  - op: deliver
    skip: 1
    say: The second packet arrives first.
  - {op: run}
