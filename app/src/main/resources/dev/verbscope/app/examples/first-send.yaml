# First SEND
name: first-send
about: One message from post to completion, in three packets and an ACK.
setup:
  a: {cap: {max_send_wr: 7}, send_cq: 7}
  b: {cap: {max_recv_wr: 7}, recv_cq: 7}
ops:
  - {op: post_recv, side: b, length: 4096}
  - {op: post_send, side: a, opcode: SEND, length: 2500}
  - {op: run}
