# Eight senders, one receiver
name: incast
about: Eight hosts write to one through a switch. Watch in Stats how the queue builds and congestion control drains it.
setup:
  congestion: DCQCN   # or LDCP, HC3, DIP or none
  link: {speed_gbps: 25, delay_us: 1}
  switch:
    pfc: true
    ecn_min_kib: 5
    ecn_max_kib: 200
    ecn_probability: 0.01
  s: {copies: 8}
  r: {}
ops:
  - op: repeat
    times: 8
    say: "Each sender has 8 MiB to write, and starts at the speed of its link."
    ops:
      - op: post_send
        side: s
        opcode: RDMA_WRITE
        length: 1048576
  - op: run
    for_us: 100
    say: The queue builds. The switch marks packets, and the receiver sends CNPs.
  - op: run
    for_us: 9900
    say: The senders cut their rates, and climb back to an equal share.
