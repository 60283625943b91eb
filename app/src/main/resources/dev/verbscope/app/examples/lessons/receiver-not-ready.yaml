# Receiver not ready
name: receiver-not-ready
about: What happens when a SEND finds no receive, and who decides how long to wait.
setup:
  a: {attrs: {rnr_retry: 2}, cap: {max_send_wr: 7, max_recv_wr: 7}, send_cq: 7, recv_cq: 7}
  b: {attrs: {min_rnr_timer: 14}, cap: {max_send_wr: 7, max_recv_wr: 7}, send_cq: 7, recv_cq: 7}
ops:
  - {op: post_send, side: a, opcode: SEND, length: 64}
  - op: deliver
    ask:
      question: The SEND arrives, and b's receive queue is empty. What does b's device do?
      choices: [Holds the message until a receive is posted, Tells a to try again later, Puts the QP in ERR]
      answer: 2
      because: A device has nowhere to hold a message. It answers with an RNR NAK, and the QP stays well.
      proof: nak == RNR
    point: {view: sequence}
    say: The NAK says how long to wait. That is the receiver's `min_rnr_timer`, a code from a table, in which 14 is 1.28 ms and 0 is the longest, 655 ms.
  - op: deliver
    point: {view: qpstate, side: a}
    say: a now waits. Everything behind this request in its send queue waits too, WRITEs and READs included.
  - {op: post_recv, side: b, length: 64}
  - op: run
    point: {view: sequence}
    say: b posted a receive in time, and the second try succeeds. Neither program saw anything but a delay, which is why RNR so often hides behind poor latency.
  - {op: post_send, side: a, opcode: SEND, length: 64}
  - op: run
    ask:
      question: Another SEND, and this time b never posts. a's `rnr_retry` is 2. How does it end?
      choices: [a tries for ever, RNR_RETRY_EXC_ERR after three tries, RETRY_EXC_ERR after the ACK timeout]
      answer: 2
      because: One try and two retries. Only the value 7 is special, and means for ever.
      proof: wc.status == RNR_RETRY_EXC_ERR
    point: {view: qpstate, side: a}
    say: a's QP is in ERR, and b's is still in RTS with no idea that anything happened. The fault was b's, and the error shows on a.
lesson:
  title: Receiver not ready
  point: {view: rings, side: b}
  intro: |
    Every SEND uses up one posted receive. A receiver that falls behind runs out of them, as b has here: its receive queue is empty.
  mend:
    task: b is busy for 5 ms before it posts its receive, and a gives up first. Change only attributes, so that the message gets through.
    hint: The time that a will wait is b's `min_rnr_timer` times a's `rnr_retry`.
    scenario: |
      setup:
        a: {attrs: {rnr_retry: 2}}
        b: {attrs: {min_rnr_timer: 12}}
      ops:
        - {op: post_send, side: a, opcode: SEND, length: 64}
        - {op: run, for_us: 5000}
        - {op: post_recv, side: b, length: 64}
        - {op: run}
    goals:
      - {goal: b posts nothing in the first 5 ms, never: "post && host == b && time < 5ms"}
      - {goal: b receives the message, happens: "host == b && wc.status == SUCCESS"}
      - {goal: No request fails, never: "wc.status != SUCCESS"}
    solution:
      - {replace: "rnr_retry: 2", with: "rnr_retry: 7"}
