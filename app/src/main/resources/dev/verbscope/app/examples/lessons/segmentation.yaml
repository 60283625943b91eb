# Segmentation and PSNs
name: segmentation
about: How messages become packets, and how both ends count them.
setup:
  a: {attrs: {sq_psn: 16777210}}
  b: {}
ops:
  - {op: post_recv, side: b, length: 8192}
  - op: post_send
    side: a
    opcode: SEND
    length: 3073
    ask:
      question: The path MTU is 1,024. How many packets does a message of 3,073 bytes take?
      choices: [Three, Four, "One: the network cuts it up"]
      answer: 2
      because: Every packet but the last is exactly one MTU, so the last carries a single byte.
      proof: packet && payload == 1
    point: {view: qpstate, side: a}
    say: First, Middle, Middle, Last. Each has the next packet sequence number, or PSN. The strip shows all four as sent and not yet acknowledged.
  - op: deliver
    count: 4
    ask:
      question: All four arrive. How many ACKs does b send?
      choices: [One, Four, None]
      answer: 1
      because: The sender asked for an ACK only on the last packet, and an ACK covers every PSN up to its own.
      proof: packet && host == b && bth.psn == 16777213
    point: {view: sequence}
    say: b checked each PSN against the one that it expected, and checked that the opcodes came in a legal order.
  - op: deliver
    point: {view: qpstate, side: a}
    say: One ACK, and the whole window is free again.
  - op: post_send
    side: a
    opcode: RDMA_WRITE
    length: 4096
    ask:
      question: A PSN has 24 bits, and the next is 16,777,214. What is the last PSN of a four-packet write?
      choices: ["16,777,217", "1", "There is none: the QP must be reset"]
      answer: 2
      because: PSNs wrap to 0. "Later" means less than half way round the circle.
      proof: packet && bth.psn == 1
    point: {view: qpstate, side: a}
    say: At 100 Gb/s and this MTU, the PSN wraps about every second and a half.
  - op: run
    point: {view: sequence}
    say: Each direction has a sequence of its own. Neither the MTU nor the first PSN is negotiated on the wire, so both programs must set the same values.
lesson:
  title: Segmentation and PSNs
  point: {view: qpstate, side: a}
  intro: |
    A message can be as long as 2 GiB, and a packet holds at most one path MTU. The device cuts messages up, and numbers the packets so that the other end can tell if one is missing.
  mend:
    task: The two ends of this connection were set up from different notes. Make the write succeed at the first try.
    hint: a's `sq_psn` must be b's `rq_psn`. When that is right, look at what b thinks of the packets' size.
    scenario: |
      setup:
        a: {attrs: {sq_psn: 500, path_mtu: 2048, retry_cnt: 1}}
        b: {attrs: {rq_psn: 100, path_mtu: 1024}}
      ops:
        - {op: post_send, side: a, opcode: RDMA_WRITE, length: 8192}
        - {op: run}
    goals:
      - {goal: A write of 8 KiB is sent, happens: "packet && reth.dmalen >= 8192"}
      - {goal: It completes, happens: "wc.status == SUCCESS"}
      - {goal: No NAK is sent, never: nak}
    solution:
      - {replace: "sq_psn: 500, path_mtu: 2048", with: "sq_psn: 100, path_mtu: 1024"}
