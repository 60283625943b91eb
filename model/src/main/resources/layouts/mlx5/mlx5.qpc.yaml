id: mlx5.qpc
title: mlx5 QP context
doc: >-
  A QP as ConnectX-4 and later keep it. `rdma res show qp -r` gives it inside a resource dump; the QP's own number is
  not in it.
source: Linux 6.12, mlx5_ifc.h
kind: qp-context
size: 232
word: be32
written_by: device
fields:
  - {name: state, at: 0, bits: "31:28", enum: state, role: state,
     doc: The QP's state. The driver's two headers disagree about 5 and 7.}
  - {name: lag_tx_port_affinity, at: 0, bits: "27:24", doc: The port of a bond that the QP sends from; 0 for any.}
  - {name: st, at: 0, bits: "23:16", enum: service_type, role: qp_type, doc: The transport.}
  - {name: isolate_vl_tc, at: 0, bits: 13, doc: Keep the QP's traffic class apart from others on its lane.}
  - {name: pm_state, at: 0, bits: "12:11", enum: {0: ARMED, 1: REARM, 2: RESERVED, 3: MIGRATED},
     doc: The state of path migration.}
  - {name: req_e2e_credit_mode, at: 0, bits: "9:8", doc: How the requester uses end-to-end credits.}
  - {name: offload_type, at: 0, bits: "7:4", enum: {0: NONE, 1: RNDV}, doc: Whether the device runs tag matching's rendezvous.}
  - {name: end_padding_mode, at: 0, bits: "3:2", enum: {0: SCATTER_AS_IS, 1: PAD_TO_CACHE_LINE_ALIGNMENT},
     doc: Whether received data is padded to a cache line.}
  - {name: wq_signature, at: 4, bits: 31, doc: Work queue entries carry a checksum.}
  - {name: block_lb_mc, at: 4, bits: 30, doc: Do not receive the QP's own multicast.}
  - {name: atomic_like_write_en, at: 4, bits: 29, doc: Allow writes that behave as atomics.}
  - {name: latency_sensitive, at: 4, bits: 28, doc: Schedule the QP for low latency.}
  - {name: drain_sigerr, at: 4, bits: 26, doc: Drain the send queue on a signature error.}
  - {name: pd, at: 4, bits: "23:0", doc: The protection domain. Every region that the QP uses must be in it.}
  - {name: mtu, at: 8, bits: "31:29", enum: {1: 256, 2: 512, 3: 1024, 4: 2048, 5: 4096, 7: RAW_ETHERNET_QP}, unit: B, role: path_mtu,
     doc: The most payload in one packet. Both ends must agree on it.}
  - {name: log_msg_max, at: 8, bits: "28:24", means: 1 << log_msg_max, as: bytes, doc: The longest message.}
  - {name: log_rq_size, at: 8, bits: "22:19", means: 1 << log_rq_size, unit: entries, doc: The length of the receive ring.}
  - {name: log_rq_stride, at: 8, bits: "18:16", means: 16 << log_rq_stride, as: bytes, doc: The size of a receive entry.}
  - {name: no_sq, at: 8, bits: 15, doc: The QP has no send queue.}
  - {name: log_sq_size, at: 8, bits: "14:11", means: 1 << log_sq_size, unit: blocks,
     doc: "The length of the send ring, in blocks of 64 bytes."}
  - {name: retry_mode, at: 8, bits: "9:8", doc: The retransmission scheme.}
  - {name: ts_format, at: 8, bits: "7:6", enum: {0: FREE_RUNNING, 1: DEFAULT, 2: REAL_TIME},
     doc: The clock that completions' timestamps come from.}
  - {name: rlky, at: 8, bits: 4, doc: The QP may use the reserved lkey; set for kernel users.}
  - {name: ulp_stateless_offload_mode, at: 8, bits: "3:0", doc: The checksum and segmentation offloads of IPoIB.}
  - {name: counter_set_id, at: 12, bits: "31:24", doc: The counter set that counts this QP.}
  - {name: uar_page, at: 12, bits: "23:0", doc: The doorbell page that may ring this QP.}
  - {name: user_index, at: 16, bits: "23:0", doc: "The provider's own number for the QP, which completions repeat."}
  - {name: log_page_size, at: 20, bits: "28:24", means: 4096 << log_page_size, as: bytes, doc: The page size of the rings.}
  - {name: remote_qpn, at: 20, bits: "23:0", role: dest_qpn, doc: The peer's QP number.}
  - {name: primary_address_path, at: 24, use: path, doc: The way to the peer.}
  - {name: secondary_address_path, at: 68, use: path, doc: The way to migrate to.}
  - {name: log_ack_req_freq, at: 112, bits: "31:28", means: 1 << log_ack_req_freq, unit: packets,
     doc: How often within a long message an acknowledgement is asked for.}
  - {name: log_sra_max, at: 112, bits: "23:21", means: 1 << log_sra_max, role: max_rd_atomic,
     doc: "max_rd_atomic: how many reads and atomics this end may have outstanding."}
  - {name: retry_count, at: 112, bits: "18:16", role: retry_cnt,
     doc: "retry_cnt: how often to send again after a timeout or a sequence NAK."}
  - {name: rnr_retry, at: 112, bits: "15:13", role: rnr_retry, doc: How often to send again after an RNR NAK; 7 is for ever.}
  - {name: fre, at: 112, bits: 11, doc: Allow fast registration; set for kernel users.}
  - {name: cur_rnr_retry, at: 112, bits: "10:8", doc: The running count of RNR retries.}
  - {name: cur_retry_count, at: 112, bits: "7:5", doc: The running count of retries.}
  - {name: next_send_psn, at: 120, bits: "23:0", role: sq_psn, doc: The PSN of the next packet to send.}
  - {name: log_num_dci_stream_channels, at: 124, bits: "28:24",
     doc: "For a DC initiator, its number of streams as a power of two."}
  - {name: cqn_snd, at: 124, bits: "23:0", doc: The CQ for send completions.}
  - {name: log_num_dci_errored_streams, at: 128, bits: "28:24",
     doc: "For a DC initiator, how many streams may fail before the QP does, as a power of two."}
  - {name: deth_sqpn, at: 128, bits: "23:0", doc: "The source QP number that datagrams carry, where it is not the QP's own."}
  - {name: last_acked_psn, at: 136, bits: "23:0",
     doc: "The latest PSN that the peer has acknowledged. Far behind next_send_psn, the peer is not answering."}
  - {name: ssn, at: 140, bits: "23:0", doc: "The send sequence number, which counts requests."}
  - {name: log_rra_max, at: 144, bits: "23:21", means: 1 << log_rra_max, role: max_dest_rd_atomic,
     doc: "max_dest_rd_atomic: how many reads and atomics this end serves at once."}
  - {name: atomic_mode, at: 144, bits: "19:16", enum: {0: NONE, 1: IB_SPEC, 2: ONLY_8B, 3: UP_TO_8B, 4: UP_TO_16B, 5: UP_TO_32B, 6: UP_TO_64B, 7: UP_TO_128B, 8: UP_TO_256B},
     doc: The sizes of atomic that the responder accepts.}
  - {name: rre, at: 144, bits: 15, doc: Accept incoming reads.}
  - {name: rwe, at: 144, bits: 14, doc: Accept incoming writes.}
  - {name: rae, at: 144, bits: 13, doc: Accept incoming atomics.}
  - {name: page_offset, at: 144, bits: "11:6", doc: "Where the rings start in their first page, in 64ths of a page."}
  - {name: cd_slave_receive, at: 144, bits: 2, doc: Another QP's requests release this one's receives.}
  - {name: cd_slave_send, at: 144, bits: 1, doc: Another QP's requests release this one's sends.}
  - {name: cd_master, at: 144, bits: 0, doc: This QP may release other QPs' requests.}
  - {name: min_rnr_nak, at: 148, bits: "28:24", as: rnr-timer, role: min_rnr_timer,
     doc: How long a sender is told to wait when no receive is posted.}
  - {name: next_rcv_psn, at: 148, bits: "23:0", role: rq_psn, doc: The PSN expected next from the peer.}
  - {name: xrcd, at: 152, bits: "23:0", doc: The XRC domain.}
  - {name: cqn_rcv, at: 156, bits: "23:0", doc: The CQ for receive completions.}
  - {name: dbr_addr, at: 160, word: be64, as: hex, doc: The address of the doorbell record.}
  - {name: q_key, at: 168, as: hex, role: qkey, doc: The key that an incoming datagram must carry.}
  - {name: rq_type, at: 172, bits: "26:24", enum: {0: NON_ZERO_RQ, 1: SRQ_RQ, 2: CRQ_RQ, 3: ZERO_LEN_RQ},
     doc: Where receives come from.}
  - {name: srqn_rmpn_xrqn, at: 172, bits: "23:0", doc: "The shared receive queue, if there is one."}
  - {name: rmsn, at: 176, bits: "23:0", doc: How many messages the responder has completed.}
  - {name: hw_sq_wqebb_counter, at: 180, bits: "31:16", doc: How many send blocks the device has consumed.}
  - {name: sw_sq_wqebb_counter, at: 180, bits: "15:0",
     doc: "How many send blocks software has posted. Ahead of the device's count, sends are waiting."}
  - {name: hw_rq_counter, at: 184, doc: How many receives the device has consumed.}
  - {name: sw_rq_counter, at: 188, doc: "How many receives software has posted. Equal to the device's count, none is left."}
  - {name: cgs, at: 196, bits: 16, doc: Completions are 128 bytes.}
  - {name: cs_req, at: 196, bits: "15:8", enum: {0: DISABLE, 0x11: UP_TO_32B, 0x22: UP_TO_64B},
     doc: How much of a read's data may be put in its completion.}
  - {name: cs_res, at: 196, bits: "7:0", enum: {0: DISABLE, 1: UP_TO_32B, 2: UP_TO_64B},
     doc: How much of a received message may be put in its completion.}
  - {name: dc_access_key, at: 200, word: be64, as: hex, doc: "For a DC target, the key that initiators must give."}
  - {name: dbr_umem_valid, at: 208, bits: 28, doc: dbr_addr is an offset into registered memory.}
  - {name: rgid, bytes: 40..55, as: ip, doc: "The peer's GID, from the primary path."}
  - {name: rmac, bytes: 62..67, as: mac, role: dest_mac, doc: "On RoCE, the next hop's MAC address, from the primary path."}
  - {when: state == RTS && st == RC, check: mtu != 0,
     say: A connected QP in RTS has no path MTU.}
  - {usual: pm_state == MIGRATED && log_msg_max >= 12}
enums:
  state: {0: RST, 1: INIT, 2: RTR, 3: RTS, 4: SQER, 5: SQD, 6: ERR, 7: SQD or SQ_DRAINING, 9: SUSPENDED}
  service_type: {0: RC, 1: UC, 2: UD, 3: XRC, 4: MLX, 5: DCI, 6: DCT, 7: QP0, 8: QP1, 9: RAW_DATAGRAM, 10: RAW_IPV6,
    11: SNIFFER, 12: REG_UMR, 13: PTP_1588, 14: SYNC_UMR}
groups:
  path:
    - {name: fl, at: 0, bits: 31, doc: Turn packets round inside the device.}
    - {name: free_ar, at: 0, bits: 30, doc: "Switches may route packets adaptively, so out of order."}
    - {name: pkey_index, at: 0, bits: "15:0", doc: The entry of the port's partition table.}
    - {name: plane_index, at: 4, bits: "31:24", doc: The plane of a multi-plane port.}
    - {name: grh, at: 4, bits: 23, doc: "On InfiniBand, add a global routing header."}
    - {name: mlid, at: 4, bits: "22:16", doc: The low bits of the source LID.}
    - {name: rlid, at: 4, bits: "15:0", doc: "On InfiniBand, the peer's LID."}
    - {name: ack_timeout, at: 8, bits: "31:27", as: ack-timeout, role: timeout, doc: How long to wait for an acknowledgement.}
    - {name: src_addr_index, at: 8, bits: "23:16",
       doc: Which of the port's GIDs to send from. It also decides the RoCE version and the VLAN.}
    - {name: stat_rate, at: 8, bits: "11:8", doc: The rate limit; 0 for none.}
    - {name: hop_limit, at: 8, bits: "7:0", doc: The IP time to live.}
    - {name: tclass, at: 12, bits: "27:20", as: hex, doc: The traffic class.}
    - {name: flow_label, at: 12, bits: "19:0", as: hex, doc: The flow label.}
    - {name: rgid_rip, at: 16, word: u8, count: 16, as: ip, role: dest_ip,
       doc: "The peer's GID, which on RoCEv2 is its IP address."}
    - {name: f_dscp, at: 32, bits: 27, doc: The DSCP is forced.}
    - {name: f_ecn, at: 32, bits: 26, doc: The ECN bits are forced.}
    - {name: f_eth_prio, at: 32, bits: 24, doc: The Ethernet priority is forced.}
    - {name: ecn, at: 32, bits: "23:22", doc: The ECN bits of sent packets.}
    - {name: dscp, at: 32, bits: "21:16", doc: "The DSCP of sent packets, which usually picks the lossless class."}
    - {name: udp_sport, at: 32, bits: "15:0", doc: "The UDP source port, which routers hash to choose a path."}
    - {name: dei_cfi, at: 36, bits: 31, doc: The drop-eligible bit of the VLAN tag.}
    - {name: eth_prio, at: 36, bits: "30:28", doc: The Ethernet priority.}
    - {name: sl, at: 36, bits: "27:24", doc: "On InfiniBand, the service level."}
    - {name: vhca_port_num, at: 36, bits: "23:16", doc: The port.}
    - {name: rmac_47_32, at: 36, bits: "15:0", as: hex, doc: The first two bytes of the next hop's MAC address.}
    - {name: rmac_31_0, at: 40, as: hex, doc: Its last four bytes.}
