# Keys and protection
name: keys
about: What stands between a peer and your memory, and what a failed check costs.
setup:
  a: {}
  b:
    mrs:
      - {name: open, length: 4096, access: [LOCAL_WRITE, REMOTE_WRITE, REMOTE_READ]}
      - {name: catalog, length: 4096, access: [REMOTE_READ]}
ops:
  - op: post_send
    side: a
    opcode: RDMA_WRITE
    length: 64
    remote: {mr: open}
    point: {view: context, field: r_key}
    say: |
      Registering a region gives two keys. The lkey goes into local requests. The rkey is handed to the peer, and travels in every WRITE and READ.
  - op: run
    point: {view: memory, side: b, object: MR}
    say: b's device made four checks before it wrote a byte. The key names a region; that region is in the QP's protection domain; the range lies inside it; and both it and the QP allow remote writes.
  - {op: post_send, side: a, opcode: RDMA_READ, length: 64, remote: {mr: catalog}}
  - op: run
    point: {view: sequence}
    say: The region `catalog` was registered with `REMOTE_READ` alone, and reading it works.
  - {op: post_send, side: a, opcode: RDMA_WRITE, length: 64, remote: {mr: catalog}}
  - op: deliver
    ask:
      question: Now a writes to `catalog`, with the right key. What does b's device do?
      choices: [Drops the packet and says nothing, Refuses it and carries on, Refuses it and puts its own QP in ERR]
      answer: 3
      because: A peer that breaks the rules is not trusted with another try. The NAK is the last thing that this QP sends.
      proof: enters(ERR) && host == b
    point: {view: qpstate, side: b}
    say: The memory is untouched, and the connection is over.
  - op: run
    ask:
      question: Which status does a's write complete with?
      choices: [LOC_PROT_ERR (4), REM_ACCESS_ERR (10), RETRY_EXC_ERR (12)]
      answer: 2
      because: REM means that the other side refused. LOC_PROT_ERR would mean that a's own buffer or lkey was wrong.
      proof: wc.status == REM_ACCESS_ERR
    point: {view: findings}
    say: A wrong key, a range past the end, a missing right and a region that has been deregistered all give this same status. The NAK does not say which it was, so look on the target.
lesson:
  title: Keys and protection
  point: {view: devices, side: b, object: MR}
  intro: |
    If any peer could write anywhere, RDMA would be a disaster. A device touches only memory that has been registered, and only in the ways that were allowed then.
    b has registered two regions with different rights.
  mend:
    task: a wants to put 1 KiB into b's region `inbox`, and two things are wrong. Mend both.
    hint: Look at the region's rights, then add the offset to the length.
    scenario: |
      setup:
        a: {}
        b:
          mrs: [{name: inbox, length: 4096, access: [LOCAL_WRITE, REMOTE_READ]}]
      ops:
        - op: post_send
          side: a
          opcode: RDMA_WRITE
          length: 1024
          remote: {mr: inbox, offset: 3584}
        - {op: run}
    goals:
      - {goal: A write of 1 KiB or more is sent, happens: "packet && reth.dmalen >= 1024 && bth.opcode ~ WRITE"}
      - {goal: It completes, happens: "wc.status == SUCCESS && wc.opcode == RDMA_WRITE"}
      - {goal: No QP enters ERR, never: enters(ERR)}
    solution:
      - {replace: REMOTE_READ, with: REMOTE_WRITE}
      - {replace: "3584", with: "3072"}
