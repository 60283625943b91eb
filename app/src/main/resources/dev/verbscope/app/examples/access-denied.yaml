# Access denied
name: access-denied
about: The key is right, but the region was registered without REMOTE_WRITE.
setup:
  a: {}
  b:
    mrs: [{name: b0, access: [LOCAL_WRITE, REMOTE_READ]}]
ops:
  - {op: post_send, side: a, opcode: RDMA_READ, length: 64}
  - {op: run}
  - {op: post_send, side: a, opcode: RDMA_WRITE, length: 64}
  - {op: run}
