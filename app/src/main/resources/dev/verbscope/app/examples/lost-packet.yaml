# Lost packet
name: lost-packet
about: One packet of four is lost; a NAK makes the sender go back and send three again.
setup: {a: {}, b: {}}
ops:
  - {op: post_recv, side: b, length: 4096}
  - {op: post_send, side: a, opcode: SEND, length: 4096}
  - {op: deliver}
  - {op: drop, say: "The second packet is lost."}
  - {op: run}
