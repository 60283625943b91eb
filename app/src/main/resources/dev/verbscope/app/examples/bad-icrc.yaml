# Bad ICRC
name: bad-icrc
about: A damaged packet is thrown away without an answer, and only the timer brings it back.
setup: {a: {}, b: {}}
ops:
  - {op: post_send, side: a, opcode: RDMA_WRITE, length: 256}
  - {op: corrupt, say: "A bit flips on the cable."}
  - {op: run}
