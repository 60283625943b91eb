# Incast and congestion control
name: congestion
about: Four senders, one receiver, and how DCQCN keeps a switch's queue from overflowing.
setup:
  congestion: DCQCN
  link: {speed_gbps: 25, delay_us: 1}
  switch: {pfc: true}
  s: {copies: 4}
  r: {}
ops:
  - {op: repeat, times: 8, ops: [{op: post_send, side: s, opcode: RDMA_WRITE, length: 1MiB}]}
  - op: run
    for_us: 20
    ask:
      question: All four senders begin at once. How fast does each one start?
      choices: [Slowly and then faster like TCP, At the full speed of its link, At a quarter of it]
      answer: 2
      because: RDMA has no slow start. Most messages are short, and would be over before it had ended.
      proof: counter.queue_depth > 100KiB
    point: {view: stats}
    say: 100 Gb/s flows towards a port that can pass 25. After only 20 µs, over 100 KiB is waiting in the switch's queue.
  - op: run
    for_us: 100
    ask:
      question: The switch marks packets that join a long queue, with the ECN bits. Who tells a sender to slow down?
      choices: [The switch, The receiver, Nobody until a packet is lost]
      answer: 2
      because: The mark travels on to the receiver, which answers it with a congestion notification packet, a CNP.
      proof: packet && host == r && bth.opcode ~ CNP
    point: {view: stats}
    say: |
      Each CNP cuts its sender's rate, at first by half. But the mark must wait its turn in the very queue that it reports, so the news comes late.
      Meanwhile priority flow control, PFC, pauses whole links so that nothing is dropped. A pause stops innocent flows too, so it is a last resort.
  - op: run
    for_us: 600
    point: {view: stats}
    say: The queue has drained, and the senders have overshot. Together they now use less than the link, and each begins to probe upwards.
  - op: run
    for_us: 5000
    point: {view: stats}
    say: |
      They climb by a small fixed step and in step with each other, so their shares stay nearly equal. The cut took a few hundred microseconds, and the way back takes milliseconds.
      DCQCN and the switch are models here, and no vendor's. Change `congestion` to `LDCP` or `HC3` in the Text view to see approximations of two window-based schemes.
lesson:
  title: Incast and congestion control
  point: {view: devices, side: r, object: DEVICE}
  intro: |
    Four hosts are about to write to one, through a switch, all on links of 25 Gb/s. This is incast, and every all-reduce and every striped read makes one.
    Go-back-N makes loss so costly that a RoCE network must slow its senders before any queue overflows.
  mend:
    task: This switch has small queues and drops packets, and the senders waste their time sending them again. Get all four writes through with no loss, and leave `queue_kib` as it is.
    hint: Congestion control alone reacts too late for a queue this small. Something must hold the senders back within microseconds.
    scenario: |
      setup:
        congestion: DCQCN
        link: {speed_gbps: 25, delay_us: 1}
        switch: {queue_kib: 128, pfc: false, pfc_pause_kib: 16}
        s: {copies: 4}
        r: {}
      ops:
        - {op: post_send, side: s, opcode: RDMA_WRITE, length: 256KiB}
        - {op: run}
    goals:
      - {goal: All four writes complete, happens: "wc.status == SUCCESS", times: 4}
      - {goal: No packet is lost, never: drop}
      - {goal: The queue stays within 128 KiB, never: "counter.queue_depth > 128KiB"}
    solution:
      - {replace: "pfc: false", with: "pfc: true"}
