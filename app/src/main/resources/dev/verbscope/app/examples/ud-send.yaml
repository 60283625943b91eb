# Datagrams
name: ud-send
about: A UD send completes with no ACK, and lands 40 bytes into the receive buffer.
setup: {qp_type: UD, a: {}, b: {}}
ops:
  - {op: post_recv, side: b, length: 296}
  - {op: post_send, side: a, opcode: SEND, length: 256}
  - {op: run}
