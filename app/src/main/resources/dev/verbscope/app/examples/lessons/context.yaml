# Reading an irdma context
name: context
about: The 256 bytes from which a device runs a QP, and how to find the field that is wrong.
engine: irdma
setup:
  a: {state: INIT, attrs: {retry_cnt: 2}}
  b: {}
ops:
  - op: modify_qp
    side: a
    state: RTR
    point: {view: context, side: a, field: destqp}
    say: |
      The driver has built the context afresh, and handed it over with a control command. `dest_qp_num` became `destqp`, bits 23:0 of the word at byte 64.
      The words are little-endian, so in a dump the lowest byte comes first.
  - op: modify_qp
    side: a
    state: RTS
    point: {view: context, side: a, field: psnnxt}
    say: One attribute can fill several fields. `sq_psn` went into `psnnxt`, the next PSN to send, `psnuna`, the oldest not acknowledged, and `psnmax`. The QP's own number and its state are nowhere in here; they are in the command.
  - op: post_send
    side: a
    opcode: RDMA_WRITE
    length: 3000
    ask:
      question: All three are 100. a sends three packets, and none has been acknowledged yet. What do `psnnxt` and `psnuna` hold?
      choices: [103 and 103, 103 and 100, 100 and 100]
      answer: 2
      because: The gap between them is the packets in flight.
      proof: packet && ctx.psnnxt == 103 && ctx.psnuna == 100
    point: {view: context, side: a, field: psnuna}
    say: A context read back from a stuck QP with such a gap means that it sent and was never answered. The dump in a kernel log shows only what the driver wrote, before any traffic.
  - op: run
    point: {view: context, side: b, field: epsn}
    say: This is b's context. Its `epsn`, the PSN that it expects, has followed. Between two healthy ends at rest, each `epsn` is the other's `psnnxt`, and each `destqp` the other's number.
  - {op: edit_context, side: a, field: destqp, value: 77}
  - {op: post_send, side: a, opcode: RDMA_WRITE, length: 64}
  - op: run
    ask:
      question: We change a's `destqp` to 77, a QP that b does not have, and write again. How does that end?
      choices: ["At once, with a NAK from b", "After some timeouts, with RETRY_EXC_ERR", The post is refused]
      answer: 2
      because: A packet for an unknown QP is dropped in silence, so a wrong number looks just like a dead peer.
      proof: wc.status == RETRY_EXC_ERR
    point: {view: context, side: a, field: destqp}
    say: |
      You can do this yourself: pause, pick a field and give it a new value.
      The layout is the driver's. What the device does with each field is our model, since Intel publishes only the driver.
lesson:
  title: Reading an irdma context
  point: {view: context, side: a}
  intro: |
    A device knows nothing of `ibv_qp_attr`. It runs each QP from a context, a block of bytes into which the driver packs the attributes.
    Here is a's, in INIT. Click a field to light its bits, or a byte to find its field.
  mend:
    task: a runs from a context that came in a mail, and its writes fail once they are longer than 1 KiB. Find the field in which it disagrees with b's, and mend it in the hex itself.
    hint: The Context view's menu can check two contexts as the ends of one connection. Click the field that it names to find its bytes; each row of the hex here has 16.
    scenario: |
      engine: irdma
      setup:
        a:
          device:
            context: |
              0801000000000000 0000800101000000
              0000900101000000 4087000009c0b712
              02004e0a00000000 0000000000000000
              0000000800000200 0000e001ffff0000
              0300000000000000 0000000000000000
              64000000ffff0000 c800000000000000
              6400000064000000 0000000000000000
              0000000000040000 0000000000000000
              0c0000000000c10b 0100000002000000
              0000000000000000 000e01004e0a0002
              10c0b40000000000 001800008188ffff
              0000000000000000 01004e0a00000000
              0000000000000000 0000000000000000
              0100000000000000 0000000000000000
              0000000000000000 0000000000000000
              0000000000000000 0000000000000000
        b: {attrs: {path_mtu: 1024}}
      ops:
        - {op: post_send, side: a, opcode: RDMA_WRITE, length: 4096}
        - {op: run}
    goals:
      - {goal: a sends packets of the size that b expects, happens: "packet && host == a && payload == 1024", times: 4}
      - {goal: The write completes, happens: "wc.status == SUCCESS"}
    solution:
      - {replace: "0000000800000200", with: "0000000400000200"}
