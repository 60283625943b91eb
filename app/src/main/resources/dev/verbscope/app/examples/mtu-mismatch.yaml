# MTUs that disagree
name: mtu-mismatch
about: The sender cuts messages into 2048-byte packets, and the receiver expects 1024.
setup:
  a: {attrs: {path_mtu: 2048}}
  b: {attrs: {path_mtu: 1024}}
ops:
  - op: post_send
    side: a
    opcode: RDMA_WRITE
    length: 512
    say: A message that fits one packet works.
  - {op: run}
  - {op: post_send, side: a, opcode: RDMA_WRITE, length: 4096}
  - {op: run}
