# irdma: run from the context
name: irdma-context
about: An irdma QP runs from its 256-byte context. Its PSNs move with traffic, and one edited field breaks the connection.
engine: irdma
setup:
  a: {attrs: {retry_cnt: 1}}
  b: {}
ops:
  - op: post_send
    side: a
    opcode: RDMA_WRITE
    length: 3000
    say: Select QP a, and watch psnnxt and psnuna in its context.
  - {op: run}
  - op: edit_context
    side: b
    field: epsn
    value: 50
    say: The receiver now expects another PSN.
  - {op: post_send, side: a, opcode: RDMA_WRITE}
  - op: run
    say: The retries run out. The device reports an event, and the driver has the queues flushed.
