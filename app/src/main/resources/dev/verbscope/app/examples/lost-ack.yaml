# Lost ACK
name: lost-ack
about: The only ACK is lost; the timer resends the message, and the receiver takes it once.
setup: {a: {}, b: {}}
ops:
  - {op: post_recv, side: b, length: 256}
  - {op: post_send, side: a, opcode: SEND, length: 256}
  - {op: deliver}
  - {op: drop, say: "The ACK is lost."}
  - {op: run}
