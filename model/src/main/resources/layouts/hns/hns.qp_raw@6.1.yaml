id: hns.qp_raw@6.1
title: hns QP summary of Linux 6.1
doc: "What `rdma res show qp -r` gave in Linux 6.1: no context, but 34 values picked from one, each in 32 bits."
source: Linux 6.1, hns_roce_restrack.c
kind: context
size: 136
word: le32
import: [hns.common]
fields:
  - {name: qp_st, at: 0, enum: qp_state, role: state, doc: "The QP's state, with the verbs numbers."}
  - {name: err_type, at: 4, as: hex, doc: The hardware's code for why the QP failed. Its values are not published.}
  - {name: check_flg, at: 8, doc: The result of the hardware's latest check.}
  - {name: srq_en, at: 12, doc: Receives come from a shared queue.}
  - {name: srqn, at: 16, doc: "The shared receive queue, with srq_en."}
  - {name: qkey_xrcd, at: 20, as: hex, doc: "The Q_Key of a UD QP, or the domain of an XRC target."}
  - {name: tx_cqn, at: 24, doc: The CQ for send completions.}
  - {name: rx_cqn, at: 28, doc: The CQ for receive completions.}
  - {name: sq_producer_idx, at: 32, doc: How many sends have been posted.}
  - {name: sq_consumer_idx, at: 36, doc: How many sends the device has taken up.}
  - {name: rq_record_en, at: 40, doc: The receive doorbell is a record in memory.}
  - {name: rq_producer_idx, at: 44, doc: How many receives have been posted.}
  - {name: rq_consumer_idx, at: 48,
     doc: "How many receives the device has consumed. Equal to the producer's count, none is left."}
  - {name: sq_shift, at: 52, key: sq_depth, means: 1 << sq_shift, unit: entries, doc: The length of the send ring.}
  - {name: rqws, at: 56, means: 1 << rqws, unit: buffers, doc: The most buffers in a receive.}
  - {name: rq_shift, at: 60, key: rq_depth, means: 1 << rq_shift, unit: entries, doc: The length of the receive ring.}
  - {name: sge_shift, at: 64, doc: "The size of the area for buffers that do not fit in a send entry, as a power of two."}
  - {name: sq_hop_num, at: 68, doc: The levels in the send ring's page table.}
  - {name: rq_hop_num, at: 72, doc: The levels in the receive ring's page table.}
  - {name: sge_hop_num, at: 76, doc: The levels in the page table of the area for further buffers.}
  - {name: wqe_sge_ba_pg_sz, at: 80, means: 4096 << wqe_sge_ba_pg_sz, as: bytes, doc: The page size of the rings' page table.}
  - {name: wqe_sge_buf_pg_sz, at: 84, means: 4096 << wqe_sge_buf_pg_sz, as: bytes, doc: The page size of the rings.}
  - {name: retry_num_init, at: 88, role: retry_cnt, doc: "retry_cnt: how often to send again after a timeout or a sequence NAK."}
  - {name: retry_cnt, at: 92, doc: The retries that are left.}
  - {name: sq_cur_psn, at: 96, role: sq_psn, doc: The PSN of the next packet to send.}
  - {name: sq_max_psn, at: 100, doc: The furthest PSN sent.}
  - {name: sq_flush_idx, at: 104, doc: The next send to be flushed.}
  - {name: sq_max_idx, at: 108, doc: The furthest send taken up.}
  - {name: sq_tx_err, at: 112, doc: The requester failed while sending.}
  - {name: sq_rx_err, at: 116, doc: The requester failed on a response.}
  - {name: rq_rx_err, at: 120, doc: The responder failed on a request.}
  - {name: rq_tx_err, at: 124, doc: The responder failed while answering.}
  - {name: rq_cqe_idx, at: 128, doc: The next receive to be completed.}
  - {name: rq_rty_tx_err, at: 132, doc: The responder failed while answering again.}
  - {usual: sq_shift < 16 && rq_shift < 16 && srq_en < 2}
