# Receiver not ready
name: rnr
about: A send finds no receive, waits out an RNR NAK, and succeeds once one is posted.
setup:
  a: {}
  b: {}
ops:
  - {op: post_send, side: a, opcode: SEND, length: 64}
  - op: deliver
    say: No receive is posted, so b answers with an RNR NAK.
  - {op: deliver}
  - {op: post_recv, side: b, length: 64}
  - {op: run}
