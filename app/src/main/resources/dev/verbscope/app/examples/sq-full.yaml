# Send queue full
name: sq-full
about: A fourth request meets a send queue of three, and the post fails with ENOMEM.
setup:
  a:
    cap: {max_send_wr: 3, max_recv_wr: 3}
    send_cq: 7
    recv_cq: 7
  b: {}
ops:
  - op: repeat
    times: 4
    ops:
      - op: post_send
        side: a
        opcode: RDMA_WRITE
        length: 64
  - {op: run}
  - op: post_send
    side: a
    opcode: RDMA_WRITE
    length: 64
    say: Now there is room again.
  - {op: run}
