# EFA: SRD out of order
name: srd-out-of-order
about: Four sends take four paths and complete in reverse. A bad write then fails alone, and the QP goes on.
engine: efa
setup:
  qp_type: SRD
  a:
    cap: {max_send_wr: 32, max_recv_wr: 4}
    send_cq: 16
    recv_cq: 16
  b:
    cap: {max_send_wr: 32, max_recv_wr: 4}
    send_cq: 16
    recv_cq: 16
ops:
  - op: repeat
    times: 4
    ops: [{op: post_recv, side: b, length: 1024}]
  - op: repeat
    times: 4
    ops: [{op: post_send, side: a, length: 1024}]
  - op: run
    say: Each packet takes another path, and the paths differ in delay.
  - op: post_send
    side: a
    opcode: RDMA_WRITE
    remote: {key_xor: 1}
    say: This write has a wrong key.
  - {op: post_send, side: a, opcode: RDMA_READ}
  - op: run
    say: Only the write fails, and the QP stays in RTS.
  - {op: get_stats, side: a, type: MESSAGES}
