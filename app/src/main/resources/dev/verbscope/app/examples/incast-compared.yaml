# Four kinds of congestion control
name: incast-compared
about: Four 8-to-1 incasts side by side, under DCQCN, LDCP, HC3 and DIP. Stats shows their rates and queues together.
setup:
  link: {speed_gbps: 25, delay_us: 1}
  switch: {pfc: true}
  dcqcn-: {copies: 8, congestion: DCQCN, peer: dcqcn-sink}
  ldcp-: {copies: 8, congestion: LDCP, peer: ldcp-sink}
  hc3-: {copies: 8, congestion: HC3, peer: hc3-sink}
  dip-: {copies: 8, congestion: DIP, peer: dip-sink, qps: 2}
  dcqcn-sink: {}
  ldcp-sink: {}
  hc3-sink: {}
  dip-sink: {}
ops:
  - op: repeat
    times: 5
    say: "LDCP and HC3 are approximations. The two QPs of each DIP sender share one rate."
    ops:
      - {op: post_send, side: dcqcn-, opcode: RDMA_WRITE, length: 1048576}
      - {op: post_send, side: ldcp-, opcode: RDMA_WRITE, length: 1048576}
      - {op: post_send, side: hc3-, opcode: RDMA_WRITE, length: 1048576}
      - {op: post_send, side: dip-, qp: all, opcode: RDMA_WRITE, length: 1048576}
  - {op: run, for_us: 10000}
