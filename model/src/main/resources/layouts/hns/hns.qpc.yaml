id: hns.qpc
title: hns QP context, HIP08
doc: >-
  A QP as HiSilicon's RoCE engine keeps it. Fields without an explanation are the hardware's own working state, of
  which only the names are published. The QP's own number is not in it.
source: Linux 6.12, hns_roce_hw_v2.h
kind: qp-context
size: 256
word: le32
written_by: device
import: [verbs.common, hns.common]
fields:
  - {name: tst, at: 0, bits: "2:0", enum: {0: RC, 1: UC, 2: RD, 3: UD, 5: XRC}, role: qp_type, doc: The transport.}
  - {name: sge_shift, at: 0, bits: "7:3",
     doc: "The size of the area for buffers that do not fit in a send entry, as a power of two."}
  - {name: cnp_timer, at: 0, bits: "31:8", doc: The timer that spaces congestion notifications.}
  - {name: wqe_sge_ba_l, at: 4, as: hex, doc: The low bits of wqe_sge_ba.}
  - {name: wqe_sge_ba_h, at: 8, bits: "28:0", as: hex, doc: The high bits of wqe_sge_ba.}
  - {name: sq_hop_num, at: 8, bits: "30:29", doc: The levels in the send ring's page table.}
  - {name: cire_en, at: 8, bits: 31}
  - {name: wqe_sge_ba_pg_sz, at: 12, bits: "3:0", means: 4096 << wqe_sge_ba_pg_sz, as: bytes,
     doc: The page size of the rings' page table.}
  - {name: wqe_sge_buf_pg_sz, at: 12, bits: "7:4", means: 4096 << wqe_sge_buf_pg_sz, as: bytes, doc: The page size of the rings.}
  - {name: pd, at: 12, bits: "31:8", doc: The protection domain. Every region that the QP uses must be in it.}
  - {name: rq_hop_num, at: 16, bits: "1:0", doc: The levels in the receive ring's page table.}
  - {name: sge_hop_num, at: 16, bits: "3:2", doc: The levels in the page table of the area for further buffers.}
  - {name: rqws, at: 16, bits: "7:4", means: 1 << rqws, unit: buffers, doc: The most buffers in a receive.}
  - {name: sq_shift, at: 16, bits: "11:8", key: sq_depth, means: 1 << sq_shift, unit: entries, doc: The length of the send ring.}
  - {name: rq_shift, at: 16, bits: "15:12", key: rq_depth, means: 1 << rq_shift, unit: entries,
     doc: The length of the receive ring.}
  - {name: gmv_idx, at: 16, bits: "31:16", doc: Which of the port's GIDs to send from.}
  - {name: hoplimit, at: 20, bits: "7:0", doc: The IP time to live.}
  - {name: tc, at: 20, bits: "15:8", as: hex, doc: The traffic class.}
  - {name: vlan_id, at: 20, bits: "27:16", doc: The VLAN; 0xfff for none.}
  - {name: mtu, at: 20, bits: "31:28", enum: mtu, unit: B, role: path_mtu,
     doc: The most payload in one packet. Both ends must agree on it.}
  - {name: fl, at: 24, bits: "19:0", as: hex, doc: The flow label.}
  - {name: sl, at: 24, bits: "23:20", doc: "The service level, or priority."}
  - {name: cnp_tx_flag, at: 24, bits: 24, doc: A congestion notification is due.}
  - {name: ce_flag, at: 24, bits: 25, doc: A packet arrived marked as congested.}
  - {name: lbi, at: 24, bits: 26, doc: Turn packets round inside the device.}
  - {name: at, at: 24, bits: "31:27", doc: The ACK timeout. On HIP08 the driver stores the verbs value plus 10.}
  - {name: dgid, at: 28, word: u8, count: 16, as: ip, role: dest_ip, doc: The peer's GID.}
  - {name: dmac_l, at: 44, as: hex, doc: "The first four bytes of the next hop's MAC address, read little-endian."}
  - {name: dmac_h, at: 48, bits: "15:0", as: hex, doc: "Its last two bytes, read little-endian."}
  - {name: udpspn, at: 48, bits: "31:16", doc: "The UDP source port, which routers hash to choose a path."}
  - {name: dqpn, at: 52, bits: "23:0", role: dest_qpn, doc: The peer's QP number.}
  - {name: sq_tx_err, at: 52, bits: 24, doc: The requester failed while sending.}
  - {name: sq_rx_err, at: 52, bits: 25, doc: The requester failed on a response.}
  - {name: rq_tx_err, at: 52, bits: 26, doc: The responder failed while answering.}
  - {name: rq_rx_err, at: 52, bits: 27, doc: The responder failed on a request.}
  - {name: lp_pktn_ini, at: 52, bits: "31:28", means: 1 << lp_pktn_ini, unit: packets,
     doc: How much of a long message is sent in one turn.}
  - {name: cong_algo_tmpl_id, at: 56, bits: "7:0", doc: The set of congestion control parameters in use.}
  - {name: scc_token, at: 56, bits: "26:8", doc: What congestion control still allows the QP to send.}
  - {name: sq_db_doing, at: 56, bits: 27}
  - {name: rq_db_doing, at: 56, bits: 28}
  - {name: qp_st, at: 56, bits: "31:29", enum: qp_state, role: state, doc: "The QP's state, with the verbs numbers."}
  - {name: qkey_xrcd, at: 60, as: hex, doc: "The Q_Key of a UD QP, or the domain of an XRC target."}
  - {name: rq_record_en, at: 64, bits: 0, doc: The receive doorbell is a record in memory.}
  - {name: rq_db_record_addr_l, at: 64, bits: "31:1", as: hex, doc: The low bits of rq_db_record_addr.}
  - {name: rq_db_record_addr_h, at: 68, as: hex, doc: The high bits of rq_db_record_addr.}
  - {name: srqn, at: 72, bits: "23:0", doc: "The shared receive queue, with srq_en."}
  - {name: srq_en, at: 72, bits: 24, doc: Receives come from a shared queue.}
  - {name: rre, at: 72, bits: 25, doc: Accept incoming reads.}
  - {name: rwe, at: 72, bits: 26, doc: Accept incoming writes.}
  - {name: ate, at: 72, bits: 27, doc: Accept incoming atomics.}
  - {name: rqie, at: 72, bits: 28, doc: Small messages are delivered in the receive entry itself.}
  - {name: ext_ate, at: 72, bits: 29, doc: Accept extended atomics.}
  - {name: rq_vlan_en, at: 72, bits: 30, doc: Responses carry the VLAN tag.}
  - {name: rq_rty_tx_err, at: 72, bits: 31, doc: The responder failed while answering again.}
  - {name: rx_cqn, at: 76, bits: "23:0", doc: The CQ for receive completions.}
  - {name: xrc_qp_type, at: 76, bits: 24, doc: The QP is an XRC target.}
  - {name: cqeie, at: 76, bits: 25, doc: Small messages are delivered in the completion itself.}
  - {name: cqeis, at: 76, bits: 26, doc: The size limit for that.}
  - {name: min_rnr_time, at: 76, bits: "31:27",
     doc: "The RNR timer. On HIP08 the driver always stores 1, whatever was asked for."}
  - {name: rq_producer_idx, at: 80, bits: "15:0", doc: How many receives have been posted.}
  - {name: rq_consumer_idx, at: 80, bits: "31:16",
     doc: "How many receives the device has consumed. Equal to the producer's count, none is left."}
  - {name: rq_cur_blk_addr_l, at: 84, as: hex, doc: The low bits of rq_cur_blk_addr.}
  - {name: rq_cur_blk_addr_h, at: 88, bits: "19:0", as: hex, doc: The high bits of rq_cur_blk_addr.}
  - {name: srq_info, at: 88, bits: "31:20"}
  - {name: rx_req_msn, at: 92, bits: "23:0", doc: How many messages the responder has completed.}
  - {name: reduce_code, at: 92, bits: "30:24"}
  - {name: rx_xrc_pkt_cqe_flg, at: 92, bits: 31}
  - {name: rq_nxt_blk_addr_l, at: 96, as: hex, doc: The low bits of rq_nxt_blk_addr.}
  - {name: rq_nxt_blk_addr_h, at: 100, bits: "19:0", as: hex, doc: The high bits of rq_nxt_blk_addr.}
  - {name: reduce_en, at: 100, bits: 20}
  - {name: flush_en, at: 100, bits: 21}
  - {name: aw_en, at: 100, bits: 22}
  - {name: wn_en, at: 100, bits: 23}
  - {name: rq_cur_wqe_sge_num, at: 100, bits: "31:24"}
  - {name: inv_credit, at: 104, bits: 0}
  - {name: last_write_type, at: 104, bits: "2:1"}
  - {name: rx_req_psn_err, at: 104, bits: 3, doc: The responder has seen a gap in the PSNs.}
  - {name: rx_req_last_optype, at: 104, bits: "6:4", doc: The kind of the latest request packet.}
  - {name: rx_req_rnr, at: 104, bits: 7, doc: The responder has answered with an RNR NAK.}
  - {name: rx_req_epsn, at: 104, bits: "31:8", role: rq_psn, doc: The PSN expected next from the peer.}
  - {name: rq_rnr_timer, at: 108, doc: The responder's running RNR timer.}
  - {name: rx_msg_len, at: 112, doc: The length of the message being received.}
  - {name: rx_rkey_pkt_info, at: 116, as: hex, doc: The rkey of the write being received.}
  - {name: rx_va, at: 120, word: le64, as: hex, doc: The address of the write being received.}
  - {name: trrl_head_max, at: 128, bits: "7:0"}
  - {name: trrl_tail_max, at: 128, bits: "15:8"}
  - {name: trrl_ba_l, at: 128, bits: "31:16", as: hex, doc: The low bits of trrl_ba.}
  - {name: trrl_ba_m, at: 132, as: hex, doc: The middle bits of trrl_ba.}
  - {name: trrl_ba_h, at: 136, bits: "11:0", as: hex, doc: The high bits of trrl_ba.}
  - {name: rr_max, at: 136, bits: "14:12", means: 1 << rr_max, role: max_dest_rd_atomic,
     doc: "max_dest_rd_atomic: how many reads and atomics this end serves at once."}
  - {name: rq_rty_wait_do, at: 136, bits: 15}
  - {name: raq_trrl_head, at: 136, bits: "23:16"}
  - {name: raq_trrl_tail, at: 136, bits: "31:24"}
  - {name: raq_rty_ini_psn, at: 140, bits: "23:0"}
  - {name: cire_slv_rq_en, at: 140, bits: 24}
  - {name: raq_credit, at: 140, bits: "29:25", doc: The credit code of the next acknowledgement.}
  - {name: rq_db_in_ext, at: 140, bits: 30}
  - {name: resp_rty_flg, at: 140, bits: 31}
  - {name: raq_msn, at: 144, bits: "23:0", doc: The message number of the next acknowledgement.}
  - {name: raq_syndrome, at: 144, bits: "31:24", as: hex, doc: The syndrome of the next acknowledgement.}
  - {name: raq_psn, at: 148, bits: "23:0", doc: The PSN of the next acknowledgement.}
  - {name: raq_trrl_rty_head, at: 148, bits: "31:24"}
  - {name: raq_use_pktn, at: 152, bits: "23:0"}
  - {name: rq_scc_token, at: 152, bits: "29:24"}
  - {name: sq_producer_idx, at: 156, bits: "15:0", doc: How many sends have been posted.}
  - {name: sq_consumer_idx, at: 156, bits: "31:16", doc: How many sends the device has taken up.}
  - {name: sq_cur_blk_addr_l, at: 160, as: hex, doc: The low bits of sq_cur_blk_addr.}
  - {name: sq_cur_blk_addr_h, at: 164, bits: "19:0", as: hex, doc: The high bits of sq_cur_blk_addr.}
  - {name: msg_rty_lp_flg, at: 164, bits: 20}
  - {name: sq_invld_flg, at: 164, bits: 21}
  - {name: lp_sgen_ini, at: 164, bits: "23:22"}
  - {name: sq_vlan_en, at: 164, bits: 24, doc: Requests carry the VLAN tag.}
  - {name: poll_db_wait_do, at: 164, bits: 25}
  - {name: scc_token_forbid_sq_deq, at: 164, bits: 26}
  - {name: wait_ack_timeout, at: 164, bits: 27, doc: The wait for an acknowledgement has run out.}
  - {name: irrl_idx_lsb, at: 164, bits: "31:28"}
  - {name: ack_req_freq, at: 168, bits: "5:0", means: 1 << ack_req_freq, unit: packets,
     doc: How often within a long message an acknowledgement is asked for.}
  - {name: msg_rnr_flg, at: 168, bits: 6}
  - {name: fre, at: 168, bits: 7, doc: Allow fast registration.}
  - {name: sq_cur_psn, at: 168, bits: "31:8", role: sq_psn, doc: The PSN of the next packet to send.}
  - {name: msg_use_pktn, at: 172, bits: "23:0"}
  - {name: irrl_head_pre, at: 172, bits: "31:24"}
  - {name: sq_cur_sge_blk_addr_l, at: 176, as: hex, doc: The low bits of sq_cur_sge_blk_addr.}
  - {name: sq_cur_sge_blk_addr_h, at: 180, bits: "19:0", as: hex, doc: The high bits of sq_cur_sge_blk_addr.}
  - {name: irrl_idx_msb, at: 180, bits: "31:20"}
  - {name: cur_sge_offset, at: 184}
  - {name: cur_sge_idx, at: 188, bits: "23:0"}
  - {name: ext_sge_num_left, at: 188, bits: "31:24"}
  - {name: owner_mode, at: 192, bits: 0, doc: The device finds new sends by their owner bit.}
  - {name: cire_slv_sq_en, at: 192, bits: 1}
  - {name: cire_doing, at: 192, bits: 2}
  - {name: cire_result, at: 192, bits: 3}
  - {name: owner_db_wait_do, at: 192, bits: 4}
  - {name: sq_wqe_invld, at: 192, bits: 5}
  - {name: dca_mode, at: 192, bits: 6, doc: The rings' memory is attached on demand.}
  - {name: rty_owner_nochk, at: 192, bits: 7}
  - {name: v2_irrl_head, at: 192, bits: "7:0",
     doc: "On HIP08, the head of the list of outstanding requests. HIP09 uses its bits as eight flags."}
  - {name: sq_max_psn, at: 192, bits: "31:8", doc: The furthest PSN sent.}
  - {name: sq_max_idx, at: 196, bits: "15:0", doc: The furthest send taken up.}
  - {name: lcl_operated_cnt, at: 196, bits: "31:16"}
  - {name: irrl_ba_l, at: 200, as: hex, doc: The low bits of irrl_ba.}
  - {name: irrl_ba_h, at: 204, bits: "25:0", as: hex, doc: The high bits of irrl_ba.}
  - {name: pkt_rnr_flg, at: 204, bits: 26}
  - {name: pkt_rty_flg, at: 204, bits: 27}
  - {name: rmt_e2e, at: 204, bits: 28, doc: Heed the peer's end-to-end credits.}
  - {name: sr_max, at: 204, bits: "31:29", means: 1 << sr_max, role: max_rd_atomic,
     doc: "max_rd_atomic: how many reads and atomics this end may have outstanding."}
  - {name: lsn, at: 208, bits: "23:0", doc: The limit sequence number of end-to-end flow control.}
  - {name: retry_num_init, at: 208, bits: "26:24", role: retry_cnt,
     doc: "retry_cnt: how often to send again after a timeout or a sequence NAK."}
  - {name: check_flg, at: 208, bits: "28:27", doc: The result of the hardware's latest check.}
  - {name: retry_cnt, at: 208, bits: "31:29", doc: The retries that are left.}
  - {name: sq_timer, at: 212, doc: The requester's running ACK timer.}
  - {name: retry_msg_msn, at: 216, bits: "15:0", doc: The message to send again from.}
  - {name: retry_msg_psn_l, at: 216, bits: "31:16", as: hex, doc: The low bits of retry_msg_psn.}
  - {name: retry_msg_psn_h, at: 220, bits: "7:0", as: hex, doc: The high bits of retry_msg_psn.}
  - {name: retry_msg_fpkt_psn, at: 220, bits: "31:8", doc: The PSN of that message's first packet.}
  - {name: rx_sq_cur_blk_addr_l, at: 224, as: hex, doc: The low bits of rx_sq_cur_blk_addr.}
  - {name: rx_sq_cur_blk_addr_h, at: 228, bits: "19:0", as: hex, doc: The high bits of rx_sq_cur_blk_addr.}
  - {name: irrl_sge_idx, at: 228, bits: "27:20"}
  - {name: lsan_en, at: 228, bits: 28}
  - {name: so_lp_vld, at: 228, bits: 29}
  - {name: fence_lp_vld, at: 228, bits: 30}
  - {name: irrl_lp_vld, at: 228, bits: 31}
  - {name: irrl_cur_sge_offset, at: 232}
  - {name: irrl_tail_real, at: 236, bits: "7:0"}
  - {name: irrl_tail_rd, at: 236, bits: "15:8"}
  - {name: rx_ack_msn, at: 236, bits: "31:16", doc: The message number of the latest acknowledgement.}
  - {name: rx_ack_epsn, at: 240, bits: "23:0", doc: The PSN that the next acknowledgement is expected to cover.}
  - {name: rnr_num_init, at: 240, bits: "26:24", role: rnr_retry,
     doc: "rnr_retry: how often to send again after an RNR NAK; 7 is for ever."}
  - {name: rnr_cnt, at: 240, bits: "29:27", doc: The RNR retries that are left.}
  - {name: lcl_op_flg, at: 240, bits: 30}
  - {name: irrl_rd_flg, at: 240, bits: 31}
  - {name: irrl_psn, at: 244, bits: "23:0"}
  - {name: ack_psn_err, at: 244, bits: 24, doc: A response came with an unexpected PSN.}
  - {name: ack_last_optype, at: 244, bits: "26:25"}
  - {name: irrl_psn_vld, at: 244, bits: 27}
  - {name: rnr_retry_flag, at: 244, bits: 28, doc: The requester is waiting after an RNR NAK.}
  - {name: sq_rty_tx_err, at: 244, bits: 29, doc: The requester failed while sending again.}
  - {name: last_ind, at: 244, bits: 30}
  - {name: cq_err_ind, at: 244, bits: 31, doc: One of the QP's CQs has failed.}
  - {name: tx_cqn, at: 248, bits: "23:0", doc: The CQ for send completions.}
  - {name: sig_type, at: 248, bits: 24, enum: {0: SIGNAL_ALL_WR, 1: SIGNAL_REQ_WR}, doc: Whether every send gives a completion.}
  - {name: err_type, at: 248, bits: "31:25", as: hex,
     doc: The hardware's code for why the QP failed. Its values are not published.}
  - {name: rq_cqe_idx, at: 252, bits: "15:0", doc: The next receive to be completed.}
  - {name: sq_flush_idx, at: 252, bits: "31:16", doc: The next send to be flushed.}
  - {name: dmac, bytes: 44..49, as: mac, role: dest_mac, doc: The next hop's MAC address.}
  - {name: wqe_sge_ba, means: (wqe_sge_ba_h << 32 | wqe_sge_ba_l) << 3, as: address,
     doc: The bus address of the rings' page table.}
  - {name: rq_db_record_addr, means: (rq_db_record_addr_h << 31 | rq_db_record_addr_l) << 1, as: address,
     doc: The bus address of the receive doorbell record.}
  - {name: rq_cur_blk_addr, means: (rq_cur_blk_addr_h << 32 | rq_cur_blk_addr_l) << 12, as: address,
     doc: The page of the receive ring in use.}
  - {name: rq_nxt_blk_addr, means: (rq_nxt_blk_addr_h << 32 | rq_nxt_blk_addr_l) << 12, as: address,
     doc: The next page of the receive ring.}
  - {name: sq_cur_blk_addr, means: (sq_cur_blk_addr_h << 32 | sq_cur_blk_addr_l) << 12, as: address,
     doc: The page of the send ring in use.}
  - {name: sq_cur_sge_blk_addr, means: (sq_cur_sge_blk_addr_h << 32 | sq_cur_sge_blk_addr_l) << 12, as: address,
     doc: The page of further buffers in use.}
  - {name: rx_sq_cur_blk_addr, means: (rx_sq_cur_blk_addr_h << 32 | rx_sq_cur_blk_addr_l) << 12, as: address,
     doc: The page of the send ring being completed.}
  - {name: irrl_ba, means: (irrl_ba_h << 32 | irrl_ba_l) << 6, as: address,
     doc: The bus address of the list of outstanding requests.}
  - {name: retry_msg_psn, means: retry_msg_psn_h << 16 | retry_msg_psn_l, doc: The PSN to send again from.}
  - {name: trrl_ba, means: (trrl_ba_h << 48 | trrl_ba_m << 16 | trrl_ba_l) << 4, as: address,
     doc: The bus address of the list of reads being answered.}
  - {check: (sq_tx_err | sq_rx_err | rq_tx_err | rq_rx_err | sq_rty_tx_err | rq_rty_tx_err | cq_err_ind) == 0,
     say: The hardware has recorded a failure on this QP.}
  - {check: retry_cnt <= retry_num_init,
     say: More retries are left than the QP was given.}
  - {when: qp_st == RTS && tst == RC, check: mtu != 0,
     say: A connected QP in RTS has no path MTU.}
