# WRITE and READ
name: write-read
about: One-sided operations, which move bytes while the other program sleeps.
setup: {a: {}, b: {}}
ops:
  - {op: store, mr: a0, offset: 0, hex: "48656c6c6f2c2062212046726f6d2061"}
  - op: post_send
    side: a
    opcode: RDMA_WRITE
    length: 16
    point: {view: context, field: va}
    say: A WRITE names its target. The packet carries an extra header, the RETH, with a virtual address on b, a key and a length.
  - op: run
    ask:
      question: b has posted no receive. What does b's program see when the write arrives?
      choices: [A receive completion, An error because no receive is posted, Nothing at all]
      answer: 3
      because: A WRITE uses no receive and makes no completion at the target. The bytes simply change.
      proof: written(b0)
    point: {view: memory, side: b, object: MR}
    say: The greeting is in b's memory, and only a has a completion.
  - op: post_send
    side: a
    opcode: RDMA_READ
    sges: [{mr: a0, offset: 4096, length: 3000}]
  - op: run
    ask:
      question: Now a reads 3,000 bytes of b's memory, with an MTU of 1,024. What comes back?
      choices: [Three responses and then an ACK, Three responses and no ACK, One response]
      answer: 2
      because: One small request asks for all of it, and the responses are their own acknowledgement.
      proof: packet && host == b && bth.psn == 103
    point: {view: sequence}
    say: The responses carry the requester's PSNs, so this one request used up three of them.
  - {op: post_recv, side: b, length: 0}
  - {op: post_send, side: a, opcode: RDMA_WRITE_WITH_IMM, length: 16, imm: 7}
  - op: run
    ask:
      question: To tell b that data has come, a uses WRITE with immediate. b has posted a receive of 0 bytes. Is that enough?
      choices: ["Yes", "No: it must hold the 16 bytes"]
      answer: 1
      because: The bytes go to the address in the RETH. The receive is used up only to make a completion, which carries the 32-bit immediate value.
      proof: host == b && wc.status == SUCCESS
    point: {view: sequence}
    say: This is the usual way to move data in bulk. Plain WRITEs carry it, and the last one has an immediate value to say that it is all there.
lesson:
  title: WRITE and READ
  point: {view: memory, side: b, object: MR}
  intro: |
    With SEND, both programs take part. With WRITE and READ, one program reaches into the other's memory, and only the device over there knows.
    Here is b's region before anything has touched it.
  mend:
    task: a writes a result into b's memory, but b waits for a completion that never comes. Let b know, and keep it to one request from a.
    hint: You need another opcode, and b needs something for it to use up.
    scenario: |
      setup:
        a: {attrs: {rnr_retry: 1}}
        b: {}
      ops:
        - {op: post_send, side: a, opcode: RDMA_WRITE, length: 2048}
        - {op: run}
    goals:
      - {goal: The bytes travel as a WRITE, happens: "packet && bth.opcode ~ WRITE"}
      - {goal: b gets a completion, happens: "host == b && wc.status == SUCCESS"}
      - {goal: No SEND is used, never: "packet && bth.opcode ~ SEND"}
    solution:
      - replace: "  - {op: post_send, side: a, opcode: RDMA_WRITE, length: 2048}"
        with: "  - {op: post_recv, side: b, length: 0}\n  - {op: post_send, side: a, opcode: RDMA_WRITE_WITH_IMM, length: 2048}"
