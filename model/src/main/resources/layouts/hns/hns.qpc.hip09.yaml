id: hns.qpc.hip09
title: hns QP context, HIP09
doc: >-
  HIP08's context with an extension that chooses the congestion control algorithm. `rdma res show qp -r` gives this
  size on either chip, followed by the congestion context.
source: Linux 6.12, hns_roce_hw_v2.h
kind: qp-context
size: 512
word: le32
written_by: device
fields:
  - {use: hns.qpc, without: [at, min_rnr_time]}
  - {name: at, at: 24, bits: "31:27", as: ack-timeout, role: timeout,
     doc: "How long to wait for an acknowledgement. On HIP08 the code is 10 too high, so the time shown is 1,024 times too
       long."}
  - {name: min_rnr_time, at: 76, bits: "31:27", as: rnr-timer, role: min_rnr_timer,
     doc: How long a sender is told to wait when no receive is posted. On HIP08 the code is always 1.}
  - name: ext
    at: 256
    doc: The extension.
    fields:
      - {name: cong_alg_sel, at: 0, bits: 0, enum: {0: DCQCN, 1: WINDOW},
         doc: Whether congestion control limits a rate or a window.}
      - {name: cong_alg_sub_sel, at: 0, bits: 1, doc: "With a window: 0 for LDCP, 1 for HC3."}
      - {name: dip_ctx_idx_vld, at: 0, bits: 2, doc: The QP shares a congestion context with all others to the same destination.}
      - {name: dip_ctx_idx, at: 0, bits: "22:3", doc: That shared context.}
      - {name: sq_rq_not_forbid_en, at: 0, bits: 23, doc: "Set for LDCP, whose window is not limited."}
      - {name: stash, at: 8, bits: 18, doc: Write received data straight into the processor's cache.}
  - {name: congestion, means: "ext.cong_alg_sel ? 1 + ext.cong_alg_sub_sel : ext.dip_ctx_idx_vld ? 3 : 0", enum: {0: DCQCN, 1: LDCP, 2: HC3, 3: DIP},
     doc: The congestion control algorithm.}
  - {check: "!(ext.cong_alg_sel && ext.dip_ctx_idx_vld)",
     say: A shared congestion context goes only with DCQCN.}
