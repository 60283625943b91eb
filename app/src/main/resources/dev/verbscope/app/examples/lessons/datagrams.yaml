# Datagrams with UD
name: datagrams
about: One QP for every peer, at the price of every promise.
setup: {qp_type: UD, a: {}, b: {}}
ops:
  - op: post_send
    side: a
    opcode: SEND
    length: 256
    ask:
      question: a sends a datagram. When does its send complete?
      choices: [As soon as the packet has left, When b's ACK arrives]
      answer: 1
      because: There are no ACKs. `SUCCESS` means only that the buffer may be used again.
      proof: host == a && wc.status == SUCCESS
    point: {view: sequence}
    say: The completion is there while the packet is still in flight.
  - op: run
    ask:
      question: b has posted no receive. What happens to the datagram?
      choices: [b sends an RNR NAK, It is dropped and nobody is told, b's QP goes to ERR]
      answer: 2
      because: With no connection there is nobody to hold back. A wrong Q_Key ends the same way.
      proof: drop && host == b
    point: {view: sequence}
    say: a believes that it succeeded. A program that uses UD must number, acknowledge and resend its messages itself.
  - {op: post_recv, side: b, length: 296}
  - {op: post_send, side: a, opcode: SEND, length: 256}
  - op: run
    ask:
      question: Now b has a receive posted, and 256 bytes arrive. What length does b's completion report?
      choices: ["256", "296"]
      answer: 2
      because: The first 40 bytes of every UD receive are kept for the routing header, so that the receiver can tell whom to answer.
      proof: host == b && wc.byte_len == 296
    point: {view: memory, side: b, object: MR}
    say: The message begins 40 bytes in. It must also fit one packet, since UD does not cut messages up.
lesson:
  title: Datagrams with UD
  point: {view: qpstate, side: a}
  intro: |
    An RC QP talks to one peer, so a thousand peers need a thousand QPs. A UD QP has no peer: each send names its destination, and a shared number, the Q_Key, keeps strangers out.
  mend:
    task: a's send succeeds, and b receives nothing. Two things are wrong.
    hint: The Sequence view says why each datagram is dropped. Leave `qkey` out to use the right one.
    scenario: |
      setup: {qp_type: UD, a: {}, b: {}}
      ops:
        - {op: post_recv, side: b, length: 512}
        - {op: post_send, side: a, opcode: SEND, length: 512, ud: {qp: b, qkey: 1}}
        - {op: run}
    goals:
      - {goal: b receives all 512 bytes, happens: "host == b && wc.status == SUCCESS && wc.byte_len >= 552"}
      - {goal: Nothing is dropped, never: drop}
    solution:
      - {replace: ", qkey: 1", with: ""}
      - {replace: "side: b, length: 512", with: "side: b, length: 552"}
