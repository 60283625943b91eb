# Wrong rkey
name: wrong-rkey
about: A write with a bad key ends in REM_ACCESS_ERR (10) and takes both QPs to ERR.
setup:
  a: {}
  b: {}
ops:
  - {op: post_recv, side: b, length: 64}
  - op: post_send
    side: a
    opcode: RDMA_WRITE
    length: 64
    remote: {mr: b0, offset: 0, key_xor: 255}
  - {op: post_send, side: a, opcode: SEND, length: 64}
  - {op: run}
