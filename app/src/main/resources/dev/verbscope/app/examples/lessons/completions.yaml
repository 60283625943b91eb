# Signaling, polling and overrun
name: completions
about: Which requests make completions, and what happens when nobody collects them.
setup:
  auto_poll: false
  a: {attrs: {retry_cnt: 1}, cap: {max_send_wr: 7, max_recv_wr: 7}, send_cq: 7, recv_cq: 7}
  b: {recv_cq: 3, cap: {max_send_wr: 7, max_recv_wr: 7}, send_cq: 7}
ops:
  - {op: repeat, times: 3, ops: [{op: post_send, side: a, opcode: RDMA_WRITE, length: 64, flags: []}]}
  - {op: post_send, side: a, opcode: RDMA_WRITE, length: 64, flags: [SIGNALED]}
  - op: run
    ask:
      question: Four writes, and only the last has the flag `SIGNALED`. What does its completion prove?
      choices: [That the last is done, That all four are done]
      answer: 2
      because: An RC send queue completes in order, so one completion speaks for every request before it.
      proof: wc.status == SUCCESS && wr_id == 4
    point: {view: rings, side: a}
    say: One CQE for four requests. Fast programs signal one request in dozens, which saves the device a write and the program a poll for each of the rest.
  - {op: poll, side: a}
  - {op: repeat, times: 4, ops: [{op: post_recv, side: b, length: 64}]}
  - {op: repeat, times: 3, ops: [{op: post_send, side: a, opcode: SEND, length: 64}]}
  - op: run
    point: {view: rings, side: b}
    say: Receives always make completions. b's receive CQ holds three, b has not polled, and now it is full.
  - {op: post_send, side: a, opcode: SEND, length: 64}
  - op: run
    ask:
      question: A fourth message arrives. A receive is posted for it, but the CQ is full. What happens?
      choices: [b sends an RNR NAK until there is room, The oldest completion is overwritten, The CQ overruns and b's QP fails]
      answer: 3
      because: Nothing holds a sender back for the sake of a CQ. Keeping room in it is the program's job alone.
      proof: enters(ERR) && host == b
    point: {view: findings}
    say: No completion can report this, so it comes as an asynchronous event, `CQ_ERR`, which many programs never read. Make a CQ as large as all the queues that feed it.
lesson:
  title: Signaling, polling and overrun
  point: {view: rings, side: b}
  intro: |
    A CQ is a ring of fixed size. The device adds entries, and only polling takes them out.
    In this lesson nobody polls unless an operation says so.
  mend:
    task: b's CQ overruns. Get all eight messages through, by giving it room or by polling it.
    hint: "Raise `recv_cq`, or add `{op: poll, side: b, cq: recv_cq}` to the loop."
    scenario: |
      setup:
        auto_poll: false
        a: {attrs: {retry_cnt: 1}}
        b: {recv_cq: 3}
      ops:
        - op: repeat
          times: 8
          ops:
            - {op: post_recv, side: b, length: 64}
            - {op: post_send, side: a, opcode: SEND, length: 64}
            - {op: run}
    goals:
      - {goal: b receives eight messages, happens: "host == b && wc.status == SUCCESS", times: 8}
      - {goal: No CQ overruns, never: "event == CQ_ERR"}
    solution:
      - replace: "      - {op: run}\n"
        with: "      - {op: run}\n      - {op: poll, side: b, cq: recv_cq}\n"
