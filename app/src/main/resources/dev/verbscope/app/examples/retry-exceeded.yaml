# Retry exceeded
name: retry-exceeded
about: Nobody answers, the ACK timer runs out again and again, and the write ends in RETRY_EXC_ERR (12).
setup:
  a: {attrs: {dest_qp_num: nobody, timeout: 14, retry_cnt: 3}}
  b: {}
ops:
  - {op: post_send, side: a, opcode: RDMA_WRITE, length: 64}
  - {op: post_send, side: a, opcode: RDMA_WRITE, length: 64}
  - {op: run}
