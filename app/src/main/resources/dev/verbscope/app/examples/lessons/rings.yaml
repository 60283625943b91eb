# Rings, doorbells and the ownership bit
name: rings
about: How a program and a device share queues in memory, with no lock and no system call.
engine: irdma
setup:
  auto_poll: false
  a: {cap: {max_send_wr: 7, max_recv_wr: 7}, send_cq: 2, recv_cq: 2}
  b: {cap: {max_send_wr: 7, max_recv_wr: 7}, send_cq: 2, recv_cq: 2}
ops:
  - op: post_send
    side: a
    opcode: RDMA_WRITE
    length: 64
    ask:
      question: Posting writes a descriptor into the next slot of the SQ, which is plain memory. How does the device learn of it?
      choices: [The kernel tells it, The program writes to one of its registers, It reads every ring all the time]
      answer: 2
      because: That write is the doorbell. The register's page is mapped into the process, so the kernel takes no part.
      proof: doorbell
    point: {view: rings, side: a}
    say: The producer, P, has moved on by one slot. Double-click the slot to see the 32 bytes that were written, in the Context view.
  - op: run
    point: {view: rings, side: a, object: CQ}
    say: |
      In a CQ the roles are swapped: the device produces and the program consumes. But a program has no doorbell, and reading a register for each poll would be slow.
      So each entry has an ownership bit, shown beneath its slot. The ring began as zeros, and the device wrote this entry with a 1. The program just reads the next slot until that bit changes.
  - {op: poll, side: a}
  - op: repeat
    times: 3
    ops:
      - {op: post_send, side: a, opcode: RDMA_WRITE, length: 64}
      - {op: run}
      - {op: poll, side: a}
    point: {view: rings, side: a, object: CQ}
    say: Three more writes, each polled, and the ring of four has been round once. Polling clears nothing, so every slot still holds an old entry with a 1.
  - {op: post_send, side: a, opcode: RDMA_WRITE, length: 64}
  - op: run
    ask:
      question: The next completion goes into slot 0 again. How can the program tell it from the old entry there?
      choices: [By its wr_id, The device writes it with a 0, The device raises an interrupt]
      answer: 2
      because: The value that means "new" flips on every lap. Drivers call it the polarity, the phase or the owner bit.
      proof: completion && wr_id == 5 && slot == 0
    point: {view: rings, side: a, object: CQ}
    say: |
      In a dump of a ring, the place where that bit changes is where the producer stood.
      irdma's send and receive queues use the same trick the other way round. The device here is a model built from the driver's source.
lesson:
  title: Rings, doorbells and the ownership bit
  point: {view: rings, side: a}
  intro: |
    Each queue is a ring of slots in the program's own memory. One side produces entries and the other consumes them, each going round at its own pace.
    This lesson runs on the irdma engine, whose rings hold the bytes that Intel's driver would write.
  mend:
    task: This program posts six writes, and some are refused with `ENOMEM`. Get all six through without making the send queue larger.
    hint: A slot is free again only when its request has completed, and that takes a `run`.
    scenario: |
      engine: rxe
      setup:
        a: {cap: {max_send_wr: 3}}
        b: {}
      ops:
        - op: repeat
          times: 6
          ops:
            - {op: post_send, side: a, opcode: RDMA_WRITE, length: 64}
        - {op: run}
    goals:
      - {goal: Six writes complete, happens: "wc.status == SUCCESS", times: 6}
      - {goal: No post is refused, never: refused}
      - {goal: The ring still has four slots, never: "post && slot > 3"}
    solution:
      - {replace: "length: 64}\n", with: "length: 64}\n      - {op: run}\n"}
