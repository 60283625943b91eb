# CQ overrun
name: cq-overrun
about: Nobody polls a CQ of three entries, and the fourth completion has nowhere to go.
setup:
  auto_poll: false
  a: {attrs: {retry_cnt: 1}}
  b: {recv_cq: 3}
ops:
  - op: repeat
    times: 4
    ops:
      - {op: post_recv, side: b, length: 64}
      - {op: post_send, side: a, opcode: SEND, length: 64}
      - {op: run}
