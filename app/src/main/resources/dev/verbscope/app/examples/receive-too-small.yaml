# Receive too small
name: receive-too-small
about: A 100-byte send meets a 99-byte receive, and ends in LOC_LEN_ERR (1) and REM_INV_REQ_ERR (9).
engine: spec
setup: {a: {}, b: {}}
ops:
  - {op: post_recv, side: b, length: 99}
  - {op: post_send, side: a, opcode: SEND, length: 100}
  - {op: run}
