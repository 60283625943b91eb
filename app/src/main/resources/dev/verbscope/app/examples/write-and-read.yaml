# WRITE and READ
name: write-and-read
about: One side writes the other's memory and reads it back, and the other side's CPU never knows.
setup:
  a: {}
  b: {}
ops:
  - {op: post_send, side: a, opcode: RDMA_WRITE, length: 3000}
  - {op: run}
  - op: post_send
    side: a
    opcode: RDMA_READ
    sges: [{mr: a0, offset: 8192, length: 3000}]
  - {op: run}
