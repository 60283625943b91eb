# SRD, reliable and out of order
name: srd
about: Amazon's transport, which keeps UD's one QP and RC's retries, and gives up order.
engine: efa
setup: {qp_type: SRD, a: {attrs: {rnr_retry: 1}}, b: {}}
ops:
  - {op: repeat, times: 4, ops: [{op: post_send, side: a, opcode: SEND, length: 1024}]}
  - op: repeat
    times: 4
    ops: [{op: post_recv, side: b, length: 1024}]
    point: {view: sequence}
    say: a has sent four messages, with `wr_id` 1 to 4. An RC connection keeps to one path through the network; these have each taken another.
  - op: run
    ask:
      question: The first message took the slowest path. In which order do a's sends complete?
      choices: ["1, 2, 3, 4: the device puts them back in order", As their ACKs happen to arrive]
      answer: 2
      because: Each message is delivered and acknowledged by itself, so one slow path holds up nothing else.
      proof: completion && host == a && wr_id == 1 && time > 10us
    point: {view: sequence}
    say: The arrows cross. b's first buffer holds the message that came first, not the one sent first. A program that needs order must number its messages, as libfabric does.
  - {op: post_send, side: a, opcode: SEND, length: 1024}
  - op: run
    ask:
      question: b has no receive left, and a's next send uses up its RNR retries and fails. What state is a's QP in then?
      choices: ["ERR, as on RC", "SQE, as on UD", Still RTS]
      answer: 3
      because: This one QP serves every peer, so trouble with one of them fails only that request.
      proof: wc.status == RNR_RETRY_EXC_ERR && qp.state == RTS
    point: {view: qpstate, side: a}
    say: Nothing was flushed.
  - {op: post_recv, side: b, length: 1024}
  - {op: post_send, side: a, opcode: SEND, length: 1024}
  - op: run
    point: {view: sequence}
    say: |
      The next send just works.
      What programs see here follows EFA's driver and its notes. SRD's packets, paths and timers are not public, so those are our model.
lesson:
  title: SRD, reliable and out of order
  point: {view: qpstate, side: a}
  intro: |
    Scalable Reliable Datagram is the transport of Amazon's EFA. Like UD, one QP talks to any peer and a SEND is one packet. Like RC, lost packets are sent again.
  mend:
    task: b must get a's small "done" message only after the data, and here it overtakes. Make sure that it cannot.
    hint: SRD has no fence. Wait for the first send to complete before you post the second.
    scenario: |
      engine: efa
      setup: {qp_type: SRD, a: {}, b: {}}
      ops:
        - {op: post_recv, side: b, wr_id: 1, length: 4096}
        - {op: post_recv, side: b, wr_id: 2, length: 4096, offset: 4096}
        - {op: post_send, side: a, length: 4096}   # the data
        - {op: post_send, side: a, length: 8}      # "done"
        - {op: run}
    goals:
      - {goal: The first receive gets the data, happens: "host == b && wr_id == 1 && wc.byte_len == 4096"}
      - {goal: The second gets "done", happens: "host == b && wr_id == 2 && wc.byte_len == 8"}
      - {goal: '"done" leaves after the data has arrived', never: "packet && payload == 8 && time == 0"}
    solution:
      - {replace: "# the data\n", with: "# the data\n  - {op: run}\n"}
