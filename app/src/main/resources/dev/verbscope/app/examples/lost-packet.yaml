# Lost packet
name: lost-packet
about: One packet of four is lost; a NAK makes the sender go back and send three again.
setup:
  a: {cap: {max_send_wr: 7}, send_cq: 7}
  b: {cap: {max_recv_wr: 7}, recv_cq: 7}
ops:
  - {op: post_recv, side: b, length: 4096}
  - {op: post_send, side: a, length: 4096}
  - {op: deliver}
  - {op: drop, say: PSN 101 is lost.}
  - {op: run}
