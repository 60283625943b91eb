# PSNs that disagree
name: psn-mismatch
about: The sender starts five PSNs past the one that the receiver expects.
setup:
  a: {attrs: {sq_psn: 105, timeout: 14, retry_cnt: 1}}
  b: {attrs: {rq_psn: 100}}
ops:
  - {op: post_send, side: a, opcode: RDMA_WRITE, length: 64}
  - {op: run}
