# Atomics, ordering and the fence
name: ordering
about: Why a repeated atomic is applied once, and when a request must wait for a READ.
setup: {a: {}, b: {}}
ops:
  - {op: store, mr: b0, offset: 0, hex: "0500000000000000"}
  - op: post_send
    side: a
    opcode: ATOMIC_FETCH_AND_ADD
    compare_add: 1
    point: {view: memory, side: b, object: MR}
    say: b holds a counter, the eight bytes at the start of its region, with the value 5. a has posted a fetch-and-add of 1.
  - {op: deliver}
  - {op: drop}
  - op: run
    ask:
      question: b adds 1, but its answer is lost, and a sends the request again. What does the counter hold in the end?
      choices: ["6", "7"]
      answer: 1
      because: b sees from the PSN that this is a duplicate, and repeats the answer that it saved without adding again.
      proof: packet && atomicacketh.origremdt == 5
    point: {view: memory, side: b, object: MR}
    say: The room for such saved answers is `max_dest_rd_atomic`. It must be at least the sender's `max_rd_atomic`.
  - {op: post_recv, side: b, offset: 8192, length: 64}
  - {op: post_send, side: a, opcode: RDMA_READ, offset: 4096, length: 64}
  - op: post_send
    side: a
    opcode: SEND
    offset: 4096
    length: 64
    ask:
      question: a posts a READ into a buffer, and then a SEND of that same buffer. When does the SEND leave?
      choices: [At once with the old bytes, When the READ's data has arrived]
      answer: 1
      because: Requests start in order and complete in order, but one does not wait for the one before it to finish.
      proof: packet && bth.opcode ~ SEND
    point: {view: sequence}
    say: Both packets are in flight, and the READ has brought nothing yet.
  - {op: run}
  - {op: post_recv, side: b, offset: 8192, length: 64}
  - {op: post_send, side: a, opcode: RDMA_READ, offset: 4096, length: 64}
  - {op: post_send, side: a, opcode: SEND, offset: 4096, length: 64, flags: [SIGNALED, FENCE]}
  - op: run
    point: {view: sequence}
    say: The same again with the flag `FENCE`, which holds a request back until every earlier READ and atomic has completed. It costs one round trip.
lesson:
  title: Atomics, ordering and the fence
  point: {view: sequence}
  intro: |
    READs and atomics are the requests that bring something back. That makes them special twice over: the responder must be able to answer them again, and later requests can overtake their data.
  mend:
    task: a means to read b's value and send it back, but b gets a's old bytes. Mend that with one flag.
    hint: The SEND must not start until the READ has completed.
    scenario: |
      setup: {a: {}, b: {}}
      ops:
        - {op: post_recv, side: b, offset: 8192, length: 64}
        - {op: post_send, side: a, opcode: RDMA_READ, length: 64}
        - {op: post_send, side: a, opcode: SEND, length: 64, flags: [SIGNALED]}
        - {op: run}
    goals:
      - {goal: The READ completes, happens: "wc.status == SUCCESS && wc.opcode == RDMA_READ"}
      - {goal: b receives the message, happens: "host == b && wc.status == SUCCESS"}
      - {goal: The SEND does not leave while the READ is under way, never: "packet && bth.opcode ~ SEND && qp.unacked_psn == 100"}
    solution:
      - {replace: "[SIGNALED]", with: "[SIGNALED, FENCE]"}
