# Atomics
name: atomics
about: A fetch-and-add that arrives twice is applied once, as the compare-and-swap after it proves.
setup: {a: {}, b: {}}
ops:
  - {op: store, mr: b0, offset: 0, hex: "0500000000000000"}
  - op: post_send
    side: a
    opcode: ATOMIC_FETCH_AND_ADD
    length: 8
    compare_add: "0x1"
  - {op: duplicate, say: "The network repeats the request."}
  - {op: run}
  - op: post_send
    side: a
    opcode: ATOMIC_CMP_AND_SWP
    length: 8
    compare_add: "0x6"
    swap: "0xff"
  - {op: run}
