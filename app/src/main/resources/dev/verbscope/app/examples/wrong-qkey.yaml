# Wrong Q_Key
name: wrong-qkey
about: A datagram with the wrong Q_Key is dropped without a word, and its send still succeeds.
setup: {qp_type: UD, a: {}, b: {}}
ops:
  - {op: post_recv, side: b, length: 296}
  - op: post_send
    side: a
    opcode: SEND
    length: 256
    ud: {qp: b, qkey: 1}
  - {op: run}
