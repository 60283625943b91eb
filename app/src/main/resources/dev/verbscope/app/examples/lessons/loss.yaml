# Loss and go-back-N
name: loss
about: The two ways in which a lost packet is noticed, and why one is so much slower.
setup: {a: {}, b: {}}
ops:
  - {op: post_send, side: a, opcode: RDMA_WRITE, length: 4096}
  - {op: deliver}
  - op: drop
    point: {view: sequence}
    say: A write of four packets. PSN 100 arrived, and 101 has just been lost. Neither end knows that yet.
  - op: deliver
    ask:
      question: PSN 102 arrives while b expects 101. What does b do?
      choices: [Keeps it and waits for 101, Throws it away and sends a NAK for 101, Throws it away and says nothing]
      answer: 2
      because: An RC responder takes packets only in order. Its NAK names the PSN that it wants.
      proof: nak == SEQUENCE && bth.psn == 101
    point: {view: sequence}
    say: The NAK also acknowledges everything before 101.
  - op: deliver
    point: {view: sequence}
    say: PSN 103 is thrown away too, but in silence. One NAK for each gap is enough.
  - op: deliver
    ask:
      question: The NAK reaches a. What does a send again?
      choices: [Only 101, "101, 102 and 103", The whole message]
      answer: 2
      because: This is go-back-N. b kept nothing after the gap, so all of it must come again.
      proof: retransmission && bth.psn == 103
    point: {view: sequence}
    say: One lost packet cost three. With hundreds in flight it costs hundreds, which is why RoCE networks try so hard to lose nothing.
  - {op: run}
  - {op: post_send, side: a, opcode: RDMA_WRITE, length: 64}
  - {op: drop}
  - op: run
    ask:
      question: The next write has one packet, and that is lost. Nothing follows it. Who notices?
      choices: ["b, which sends a NAK", "a, when its timer runs out", Nobody]
      answer: 2
      because: b cannot miss what it never knew of. Only the sender's ACK timer can find a loss at the tail.
      proof: timer && host == a
    point: {view: events}
    say: |
      Look at the times. The NAK mended its loss in microseconds. The timer waited 4.096 µs × 2^`timeout`, which for the usual 14 is 67 ms.
      After `retry_cnt` tries with no answer, the request fails with `RETRY_EXC_ERR`.
lesson:
  title: Loss and go-back-N
  point: {view: sequence}
  intro: |
    RC promises that every message arrives once and in order, over a network that promises nothing. We will lose some packets on purpose.
    You can do the same at any time: right-click a packet in the Sequence view.
  mend:
    task: This network loses a packet twice, and the connection dies of it. Leave the losses in, and make the write complete within 10 ms.
    hint: One attribute says how often to try, and another how long each try takes.
    scenario: |
      setup:
        a: {attrs: {timeout: 18, retry_cnt: 1}}
        b: {}
      ops:
        - {op: post_send, side: a, opcode: RDMA_WRITE, length: 64}
        - {op: drop, count: 2}
        - {op: run}
    goals:
      - {goal: Two packets are lost, happens: drop, times: 2}
      - {goal: The write completes, happens: "wc.status == SUCCESS"}
      - {goal: It does so within 10 ms, happens: "wc.status == SUCCESS && time < 10ms"}
    solution:
      - {replace: "timeout: 18, retry_cnt: 1", with: "timeout: 10, retry_cnt: 3"}
