name: lost-packet
engine: rxe
setup: {a: {}, b: {}}
ops:
  - {op: post_recv, side: b, length: 4096}
  - {op: post_send, side: a, opcode: SEND, length: 4096}
  - {op: deliver}
  - {op: drop, say: "The second packet is lost."}
  - {op: run}
  - {op: repeat, times: 3, ops: [{op: post_send, side: a, opcode: RDMA_WRITE, length: 65536}, {op: run}]}
