# The objects and the first SEND
name: objects
about: QPs, CQs and memory regions, and one message from post to completion.
setup:
  auto_poll: false
  a: {cap: {max_send_wr: 7, max_recv_wr: 7}, send_cq: 7, recv_cq: 7}
  b: {cap: {max_send_wr: 7, max_recv_wr: 7}, send_cq: 7, recv_cq: 7}
ops:
  - op: post_recv
    side: b
    length: 256
    point: {view: rings, side: b}
    say: |
      A SEND does not say where its bytes go. The receiver decides that beforehand, by posting a buffer to its receive queue.
      b has just posted 256 bytes of its region `b0`. The request waits in the RQ, and nothing has crossed the wire.
  - op: post_send
    side: a
    opcode: SEND
    length: 64
    ask:
      question: a now posts a SEND of 64 bytes. When `ibv_post_send` returns, what does a know?
      choices:
        - That b has the message
        - That the buffer may be used again
        - Only that the request is queued
      answer: 3
      because: Posting only writes a descriptor and tells the device. The buffer belongs to the device until a completion says otherwise.
      proof: packet && bth.psn == 100
    point: {view: sequence}
    say: The device has read the 64 bytes and sent one packet. It is the dot that is leaving a.
  - op: deliver
    ask:
      question: The packet arrives. Who gets a completion first?
      choices: [The sender a, The receiver b, Both at once]
      answer: 2
      because: b has the bytes as soon as the packet is in. a cannot know that until b's ACK has come back.
      proof: completion && host == b
    point: {view: sequence}
    say: b's device copied the bytes into the posted buffer, wrote a completion, and sent an ACK. No program on b took part.
  - op: deliver
    point: {view: rings, side: a}
    say: The ACK completes the send. A completion queue entry, a CQE, now waits in a's CQ with the request's `wr_id` and the status `SUCCESS`.
  - {op: poll, side: a}
  - op: poll
    side: b
    cq: recv_cq
    point: {view: events}
    say: |
      Each program polls its CQ and learns what happened.
      That is the whole cycle: post a request, let the device work, poll for the result. Everything else in this course is a variation on it.
lesson:
  title: The objects and the first SEND
  point: {view: devices, side: a}
  intro: |
    Two hosts, a and b, each have an RDMA device, and on it three kinds of object.
    A queue pair, or QP, is one end of a connection: a send queue and a receive queue.
    A completion queue, or CQ, is where the device reports finished work.
    A memory region, or MR, is memory that the device has been given leave to touch.
  mend:
    task: a sends two messages, and one of them never arrives. Make both complete.
    hint: Every SEND uses up one posted receive.
    scenario: |
      setup:
        a: {attrs: {rnr_retry: 1}}
        b: {}
      ops:
        - {op: post_recv, side: b, length: 64}
        - {op: post_send, side: a, opcode: SEND, length: 64}
        - {op: post_send, side: a, opcode: SEND, length: 64}
        - {op: run}
    goals:
      - {goal: b receives two messages, happens: "host == b && wc.status == SUCCESS", times: 2}
      - {goal: No request fails, never: "wc.status != SUCCESS"}
    solution:
      - replace: "  - {op: post_recv, side: b, length: 64}\n"
        with: "  - {op: post_recv, side: b, length: 64}\n  - {op: post_recv, side: b, length: 64}\n"
