# Local protection error
name: local-protection-error
about: A read names its own buffer with a bad lkey, and ends in LOC_PROT_ERR (4).
setup: {a: {}, b: {}}
ops:
  - op: post_send
    side: a
    opcode: RDMA_READ
    sges: [{mr: a0, offset: 0, length: 64, key_xor: 255}]
  - {op: run}
