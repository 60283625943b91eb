# Bringing a QP to RTS by hand
name: states
about: RESET, INIT, RTR and RTS, what each step needs, and what a bare EINVAL means.
setup:
  a: {state: RESET}
  b: {}
ops:
  - op: modify_qp
    side: a
    state: INIT
    mask: [STATE, PKEY_INDEX, PORT, ACCESS_FLAGS]
    point: {view: qpstate, side: a}
    say: |
      The first step is all local: which port to use, and what the peer may do to our memory.
      In INIT a program can post receives, so that they are there before the first packet is.
  - op: modify_qp
    side: a
    state: RTS
    mask: [STATE, SQ_PSN, TIMEOUT, RETRY_CNT, RNR_RETRY, MAX_QP_RD_ATOMIC]
    ask:
      question: a only wants to send, so it asks for RTS straight away. What happens?
      choices: [It goes to RTS, The call fails and it stays in INIT, The call fails and it goes to ERR]
      answer: 2
      because: No edge skips RTR, and a refused call changes nothing. Even a QP that only sends must receive ACKs.
      proof: refused && to == RTS
    point: {view: qpstate, side: a}
    say: The kernel answers `EINVAL` and no more. The diagram shows the edge that does not exist.
  - op: modify_qp
    side: a
    state: RTR
    mask: [STATE, AV, PATH_MTU, DEST_QPN, RQ_PSN]
    ask:
      question: Now RTR, with the peer's address, its QP number, the MTU and the first PSN to expect. Is that enough for RC?
      choices: ["Yes: the rest have defaults", "No: two more are required"]
      answer: 2
      because: Nothing has a default. The mask must hold every required attribute, and none that the edge does not take.
      proof: refused && missing ~ MIN_RNR_TIMER
    point: {view: qpstate, side: a}
    say: The same `EINVAL`, for another reason. A responder must also be told how many reads to remember, and how long a sender should wait when no receive is posted.
  - op: modify_qp
    side: a
    state: RTR
    mask: [STATE, AV, PATH_MTU, DEST_QPN, RQ_PSN, MAX_DEST_RD_ATOMIC, MIN_RNR_TIMER]
    point: {view: qpstate, side: a}
    say: |
      Ready to receive. This step names the peer, so the two programs must first have swapped addresses, QP numbers and PSNs by other means, often a TCP socket.
      No packet was sent: `ibv_modify_qp` never talks to the peer.
  - op: modify_qp
    side: a
    state: RTS
    mask: [STATE, SQ_PSN, TIMEOUT, RETRY_CNT, RNR_RETRY, MAX_QP_RD_ATOMIC]
    point: {view: qpstate, side: a}
    say: Ready to send. These attributes are the sender's own, its first PSN and its patience. Click any arrow to see what that transition requires and allows.
  - {op: post_send, side: a, opcode: RDMA_WRITE, length: 64}
  - op: run
    point: {view: sequence}
    say: Only this first request shows whether the two ends really agree.
lesson:
  title: Bringing a QP to RTS by hand
  point: {view: qpstate, side: a}
  intro: |
    A new QP is in RESET and can do nothing. Three calls of `ibv_modify_qp` make it useful.
    Each call has a mask that says which attributes it sets, and each transition has its own list of those that it requires.
  mend:
    task: This program's QP never gets to RTS. Mend its calls so that the write succeeds.
    hint: Step to each refused call and read the QP state view. One attribute is given a step too early.
    scenario: |
      setup:
        a: {state: RESET}
        b: {}
      ops:
        - {op: modify_qp, side: a, state: INIT, mask: [STATE, PKEY_INDEX, PORT, ACCESS_FLAGS]}
        - op: modify_qp
          side: a
          state: RTR
          mask: [STATE, AV, PATH_MTU, DEST_QPN, RQ_PSN, SQ_PSN, MAX_DEST_RD_ATOMIC, MIN_RNR_TIMER]
        - op: modify_qp
          side: a
          state: RTS
          mask: [STATE, TIMEOUT, RETRY_CNT, RNR_RETRY, MAX_QP_RD_ATOMIC]
        - {op: post_send, side: a, opcode: RDMA_WRITE, length: 64}
        - {op: run}
    goals:
      - {goal: No call is refused, never: refused}
      - {goal: The write completes, happens: "wc.status == SUCCESS && wc.opcode == RDMA_WRITE"}
    solution:
      - {replace: "RQ_PSN, SQ_PSN,", with: "RQ_PSN,"}
      - {replace: "[STATE, TIMEOUT,", with: "[STATE, SQ_PSN, TIMEOUT,"}
