# Errors and flush
name: errors
about: One failure, a flood of flushes, and the way back from ERR.
setup:
  a: {cap: {max_send_wr: 7, max_recv_wr: 7}, send_cq: 7, recv_cq: 7}
  b: {cap: {max_send_wr: 7, max_recv_wr: 7}, send_cq: 7, recv_cq: 7}
ops:
  - {op: repeat, times: 2, ops: [{op: post_recv, side: a, length: 64}]}
  - {op: post_send, side: a, opcode: RDMA_WRITE, length: 64}
  - {op: post_send, side: a, opcode: RDMA_WRITE, length: 64, remote: {key_xor: 1}}
  - {op: post_send, side: a, opcode: RDMA_WRITE, length: 64}
  - op: post_send
    side: a
    opcode: RDMA_WRITE
    length: 64
    flags: []
    point: {view: rings, side: a}
    say: a has posted two receives and four writes. The second write has a wrong key, and the fourth is unsignaled.
  - op: run
    ask:
      question: How many of the six requests complete with an error?
      choices: [One, "Three: that write and those behind it", "Five: all but the first write"]
      answer: 3
      because: The first error puts the QP in ERR, which flushes both queues. Even an unsignaled request completes when it is flushed.
      proof: wc.status == WR_FLUSH_ERR && wr_id == 6
    point: {view: findings}
    say: |
      Only one of these completions says anything. `WR_FLUSH_ERR` means "not done, because of something earlier".
      In a log with thousands of them, find the first status that is something else.
  - op: post_send
    side: a
    opcode: RDMA_WRITE
    length: 64
    ask:
      question: a posts a good write to the QP in ERR. What happens?
      choices: [The post fails with an errno, "The post succeeds, and the request is flushed", It is sent]
      answer: 2
      because: Posting in ERR is allowed. A program that checks only the result of the post never learns that its connection is dead.
      proof: wc.status == WR_FLUSH_ERR
    point: {view: why}
    say: Select any completion and press F12 to follow its causes back.
  - {op: modify_qp, side: a, state: RESET}
  - {op: modify_qp, side: a, state: INIT}
  - {op: modify_qp, side: a, state: RTR}
  - op: modify_qp
    side: a
    state: RTS
    point: {view: qpstate, side: a}
    say: The only way out of ERR is through RESET and up again. The peer must do the same, and the two must agree on PSNs afresh; most programs just make new QPs.
lesson:
  title: Errors and flush
  point: {view: qpstate, side: a}
  intro: |
    RC keeps its promise of order even when it fails: nothing behind a failed request is done. So one error ends the connection, and every request that was waiting comes back undone.
  mend:
    task: Six requests fail here, and only one of them is wrong. Find it and mend it.
    hint: Go to the first completion that is neither a success nor a flush, and see which line posted it.
    scenario: |
      setup:
        a: {}
        b: {mrs: [{name: b0, length: 8192}]}
      ops:
        - {op: post_recv, side: a, length: 64}
        - {op: post_send, side: a, opcode: RDMA_WRITE, length: 2048, remote: {offset: 0}}
        - {op: post_send, side: a, opcode: RDMA_WRITE, length: 2048, remote: {offset: 6400}}
        - {op: post_send, side: a, opcode: RDMA_WRITE, length: 2048, remote: {offset: 2048}}
        - {op: post_send, side: a, opcode: RDMA_WRITE, length: 2048, remote: {offset: 4096}}
        - {op: post_send, side: a, opcode: RDMA_READ, length: 512, remote: {offset: 7680}}
        - {op: post_send, side: a, opcode: RDMA_READ, length: 512, remote: {offset: 0}}
        - {op: run}
    goals:
      - {goal: All six sends complete, happens: "host == a && wc.status == SUCCESS", times: 6}
      - {goal: Nothing is flushed, never: "wc.status == WR_FLUSH_ERR"}
    solution:
      - {replace: "6400", with: "6144"}
