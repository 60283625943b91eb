id: irdma.qpc.iwarp
title: irdma iWARP QP context
doc: >-
  What the driver hands the device for an iWARP QP, with the state of its TCP connection. RoCE uses the same bits for
  other things, and the bytes do not say which applies.
source: Linux 6.12, irdma ctrl.c
kind: qp-context
size: 256
word: le64
log_prefixes: ["WQE: QP_HOST CTX"]
import: [irdma.qpc.common, irdma.common]
fields:
  - {use: every}
  - {use: before_gen3}
  - {name: ddp_ver, at: 0, bits: "1:0", doc: The DDP protocol version; 1.}
  - {name: ibrdenable, at: 0, bits: 2, doc: "Allow InfiniBand-style reads, which may scatter into several buffers."}
  - {name: nonagle, at: 0, bits: 4, doc: Send small segments at once.}
  - {name: timestamp, at: 0, bits: 7, doc: Use TCP timestamps.}
  - {name: limit, at: 0, bits: "13:12", doc: A limit on how fast the congestion window grows.}
  - {name: ecn_en, at: 0, bits: 14, doc: Use explicit congestion notification.}
  - {name: dropoooseg, at: 0, bits: 15, doc: Drop segments that arrive out of order.}
  - {name: dupack_thresh, at: 0, bits: "18:16", doc: How many duplicate ACKs start a fast retransmission.}
  - {name: rdmap_ver, at: 0, bits: "63:62", doc: The RDMAP protocol version; 1.}
  - {name: avoidstretchack, at: 24, bits: 23, doc: Do not let one ACK cover many segments.}
  - {name: srcportnum, at: 24, bits: "47:32", doc: The local TCP port.}
  - {name: destportnum, at: 24, bits: "63:48", doc: The peer's TCP port.}
  - {name: sndmss, at: 48, bits: "29:16", as: bytes, doc: The largest TCP segment to send.}
  - {name: syn_rst_handling, at: 48, bits: "31:30", doc: How an unexpected SYN or RST is treated.}
  - {name: wscale, at: 56, bits: 20, doc: Use TCP window scaling.}
  - {name: ignore_tcp_opt, at: 56, bits: 22, doc: Ignore TCP options.}
  - {name: ignore_tcp_uns_opt, at: 56, bits: 23, doc: Ignore TCP options that the device does not support.}
  - {name: tcpstate, at: 56, bits: "31:28", enum: tcp_state, doc: The state of the TCP connection.}
  - {name: rcvscale, at: 56, bits: "35:32", doc: The shift of the window that this end advertises.}
  - {name: sndscale, at: 56, bits: "43:40", doc: The shift of the window that the peer advertises.}
  - {name: timestamp_recent, at: 72, bits: "31:0", doc: The peer's latest timestamp.}
  - {name: timestamp_age, at: 72, bits: "63:32", doc: When that timestamp arrived.}
  - {name: sndnxt, at: 80, bits: "31:0", doc: The sequence number of the next byte to send.}
  - {name: sndwnd, at: 80, bits: "63:32", doc: The peer's receive window.}
  - {name: rcvnxt, at: 88, bits: "31:0", doc: The sequence number expected next.}
  - {name: rcvwnd, at: 88, bits: "63:32", doc: This end's receive window.}
  - {name: sndmax, at: 96, bits: "31:0", doc: The highest sequence number sent.}
  - {name: snduna, at: 96, bits: "63:32", doc: The oldest sequence number not yet acknowledged.}
  - {name: srtt, at: 104, bits: "31:0", doc: The smoothed round-trip time.}
  - {name: rttvar, at: 104, bits: "63:32", doc: How much the round-trip time varies.}
  - {name: ssthresh, at: 112, bits: "31:0", doc: The window at which slow start ends.}
  - {name: cwnd, at: 112, bits: "63:32", doc: The congestion window.}
  - {name: sndwl1, at: 120, bits: "31:0", doc: The sequence number of the segment that last updated the window.}
  - {name: sndwl2, at: 120, bits: "63:32", doc: The acknowledgement number of that segment.}
  - {name: maxsndwnd, at: 128, bits: "31:0", doc: The largest window that the peer has offered.}
  - {name: rexmit_thresh, at: 128, bits: "53:48", doc: How often to retransmit before giving the connection up.}
  - {name: q2addr, at: 144, bits: "63:8", means: q2addr << 8, as: address,
     doc: The buffer where the device leaves a bad frame or a terminate message; stored without its low 8 bits.}
  - {name: lastbytesent, at: 152, bits: "7:0", doc: The last byte sent before the connection was handed to the device.}
  - {name: sndmarkers, at: 160, bits: 22, doc: Put MPA markers in what is sent.}
  - {name: iwarpmode, at: 160, bits: 28, doc: The stream carries MPA frames; the driver always sets it.}
  - {name: rcvmarkers, at: 160, bits: 29, doc: Expect MPA markers in what is received.}
  - {name: alignhdrs, at: 160, bits: 30, doc: Start each frame at the start of a segment.}
  - {name: rcvnompacrc, at: 160, bits: 31, doc: Do not check the CRC of incoming frames.}
  - {name: rcvmarkoffset, at: 160, bits: "40:32", doc: Where markers fall in the incoming stream.}
  - {name: sndmarkoffset, at: 160, bits: "56:48", doc: Where markers fall in the outgoing stream.}
  - {name: exception_lan_queue, at: 176, bits: "43:32", doc: The queue on which the device gives partial frames to the driver.}
  - {usual: iwarpmode && ddp_ver == 1 && rdmap_ver == 1}
