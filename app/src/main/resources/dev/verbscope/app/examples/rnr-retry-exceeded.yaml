# RNR retry exceeded
name: rnr-retry-exceeded
about: No receive is ever posted, and the send ends in RNR_RETRY_EXC_ERR (13).
setup:
  a: {attrs: {rnr_retry: 2}}
  b: {}
ops:
  - {op: post_send, side: a, opcode: SEND, length: 64}
  - {op: run}
