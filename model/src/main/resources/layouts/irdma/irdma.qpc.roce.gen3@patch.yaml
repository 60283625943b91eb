id: irdma.qpc.roce.gen3@patch
title: irdma RoCE QP context, GEN3, as first posted
doc: >-
  The GEN3 context as the patch that introduced it builds it, before shared receive queues and atomics were added. CQ
  numbers have upstream's width.
source: The patch "Extend QP context programming for GEN3" on Linux 6.12
kind: qp-context
size: 256
word: le64
import: [irdma.qpc.common]
fields:
  - {use: every, without: [txcqnum, rxcqnum]}
  - {use: roce}
  - {name: minrnr_timer, at: 128, bits: "4:0", as: rnr-timer, role: min_rnr_timer,
     doc: "min_rnr_timer: how long a sender is told to wait when no receive is posted. The driver ORs rnrnak_tmr into the
       same bits, and the bytes cannot show which gave which."}
  - {name: rnrnak_tmr, at: 128, bits: "4:0", as: rnr-timer,
     doc: "A second RNR timer that the driver ORs into the bits of minrnr_timer. If both are set, the result may be
       neither."}
  - {name: txcqnum, at: 136, bits: "24:0", doc: The CQ for send completions.}
  - {name: rxcqnum, at: 136, bits: "56:32", doc: The CQ for receive completions.}
  - {name: localacktimeout, at: 152, bits: "12:8", as: ack-timeout, role: timeout,
     doc: "timeout: how long to wait for an acknowledgement. The patch that added the field never fills it, so 0 may only
       mean that."}
  - {name: ordsize_gen3, at: 160, bits: "10:0", alias: ordsize, role: max_rd_atomic,
     doc: "max_rd_atomic: how many reads and atomics this end may have outstanding."}
  - {name: irdsize_gen3, at: 160, bits: "17:14", enum: {0: 4, 1: 8, 2: 16, 3: 32, 4: 64, 5: 128, 6: 256, 7: 512, 8: 1024, 9: 2048, 10: 4096}, unit: entries, alias: irdsize, role: max_dest_rd_atomic,
     doc: "Room for incoming reads and atomics: twice max_dest_rd_atomic, rounded up to a power of two. A request above
       2048 silently becomes 4, and the bytes cannot show that."}
  - {name: pd_id, at: 208, bits: "31:0", as: number, doc: The protection domain. Every region that the QP uses must be in it.}
  - {name: stat_index_gen3, at: 208, bits: "47:32", alias: stat_index, doc: The statistics set that counts this QP.}
  - {name: pkt_limit, at: 208, bits: "55:48", doc: A packet limit whose effect is not published.}
