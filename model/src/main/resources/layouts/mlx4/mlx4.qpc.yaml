id: mlx4.qpc
title: mlx4 QP context
doc: What the driver and a ConnectX-3's firmware exchange on each transition and query of a QP.
source: Linux 6.12, mlx4/qp.h and mlx4 qp.c
kind: qp-context
size: 248
word: be32
written_by: device
import: [verbs.common]
fields:
  - name: flags
    at: 0
    as: hex
    doc: The state and the kind of QP.
    parts:
      - {name: state, bits: "31:28", key: state, role: state, enum: {0: RST, 1: INIT, 2: RTR, 3: RTS, 4: SQER, 5: SQD, 6: ERR, 7: SQ_DRAINING},
         doc: The QP's state. SQER and SQD are the other way round from the verbs numbers.}
      - {name: service_type, bits: "23:16", key: service_type, role: qp_type, enum: {0: RC, 1: UC, 2: RD, 3: UD, 6: XRC, 7: MLX},
         doc: The transport; MLX is for raw and management packets.}
      - {name: rss, bits: 13, doc: "The QP spreads packets over other receive queues, and pri_path holds the hash settings."}
      - {name: pm_state, bits: "12:11", enum: {0: ARMED, 1: REARM, 3: MIGRATED}, doc: The state of path migration.}
  - {name: pd, at: 4, doc: The protection domain. Every region that the QP uses must be in it.}
  - name: mtu_msgmax
    at: 8
    word: u8
    as: hex
    doc: The size limits.
    parts:
      - {name: mtu, bits: "7:5", key: path_mtu, enum: mtu, unit: B, role: path_mtu,
         doc: The most payload in one packet. Both ends must agree on it.}
      - {name: msgmax, bits: "4:0", means: 1 << msgmax, as: bytes, doc: The longest message.}
  - name: rq_size_stride
    at: 9
    word: u8
    as: hex
    doc: The shape of the receive ring.
    parts:
      - {name: size, bits: "6:3", means: 1 << size, unit: entries, doc: Its length.}
      - {name: stride, bits: "2:0", means: 16 << stride, as: bytes, doc: The size of an entry.}
  - name: sq_size_stride
    at: 10
    word: u8
    as: hex
    doc: The shape of the send ring.
    parts:
      - {name: no_prefetch, bits: 7, doc: The device must not read requests ahead of the doorbell.}
      - {name: size, bits: "6:3", means: 1 << size, unit: blocks, doc: Its length.}
      - {name: stride, bits: "2:0", means: 16 << stride, as: bytes, doc: The size of a block.}
  - name: rlkey_roce_mode
    at: 11
    word: u8
    as: hex
    doc: The RoCE version, and privilege.
    parts:
      - {name: roce_mode, bits: "7:6", doc: "0 for RoCEv1, 2 for RoCEv2."}
      - {name: rlkey, bits: 4, doc: The QP may use the reserved lkey; set for kernel users.}
  - {name: usr_page, at: 12, doc: The doorbell page that may ring this QP.}
  - {name: local_qpn, at: 16, role: qpn, doc: The QP's own number.}
  - {name: remote_qpn, at: 20, means: remote_qpn & 0xffffff, role: dest_qpn, doc: The peer's QP number.}
  - {name: pri_path, at: 24, use: path, doc: The way to the peer.}
  - {name: alt_path, at: 68, use: path, doc: The way to migrate to.}
  - name: params1
    at: 112
    as: hex
    doc: The requester's settings.
    parts:
      - {name: ack_req_freq, bits: "31:28", doc: How often within a long message an acknowledgement is asked for.}
      - {name: sra_max, bits: "23:21", means: 1 << sra_max, role: max_rd_atomic,
         doc: "max_rd_atomic: how many reads and atomics this end may have outstanding."}
      - {name: retry_count, bits: "18:16", role: retry_cnt,
         doc: "retry_cnt: how often to send again after a timeout or a sequence NAK."}
      - {name: rnr_retry, bits: "15:13", role: rnr_retry, doc: How often to send again after an RNR NAK; 7 is for ever.}
      - {name: fre, bits: 11, doc: Allow fast registration; set for kernel users.}
  - {name: next_send_psn, at: 120, means: next_send_psn & 0xffffff, role: sq_psn, doc: The PSN of the next packet to send.}
  - {name: cqn_send, at: 124, doc: The CQ for send completions.}
  - {name: roce_entropy, at: 128, word: be16, doc: "The UDP source port, for RoCEv2."}
  - {name: last_acked_psn, at: 136, doc: The latest PSN that the peer has acknowledged.}
  - {name: ssn, at: 140, doc: "The send sequence number, which counts requests."}
  - name: params2
    at: 144
    as: hex
    doc: The responder's settings.
    parts:
      - {name: rra_max, bits: "23:21", means: 1 << rra_max, role: max_dest_rd_atomic,
         doc: "max_dest_rd_atomic: how many reads and atomics this end serves at once."}
      - {name: rre, bits: 15, doc: Accept incoming reads.}
      - {name: rwe, bits: 14, doc: Accept incoming writes.}
      - {name: rae, bits: 13, doc: Accept incoming atomics.}
      - {name: ric, bits: 4, doc: Give no end-to-end credits; set with a shared receive queue.}
  - name: rnr_nextrecvpsn
    at: 148
    as: hex
    doc: What the responder expects and answers.
    parts:
      - {name: min_rnr_nak, bits: "28:24", as: rnr-timer, role: min_rnr_timer,
         doc: How long a sender is told to wait when no receive is posted.}
      - {name: next_recv_psn, bits: "23:0", role: rq_psn, doc: The PSN expected next from the peer.}
  - {name: xrcd, at: 152, doc: The XRC domain.}
  - {name: cqn_recv, at: 156, doc: The CQ for receive completions.}
  - {name: db_rec_addr, at: 160, word: be64, as: hex, doc: The bus address of the receive queue's doorbell record.}
  - {name: qkey, at: 168, as: hex, role: qkey, doc: The key that an incoming datagram must carry.}
  - {name: srqn, at: 172, as: hex, doc: "The shared receive queue in bits 23:0, if bit 24 is set."}
  - {name: msn, at: 176, doc: How many messages the responder has completed.}
  - {name: rq_wqe_counter, at: 180, word: be16, doc: How many receives the device has consumed.}
  - {name: sq_wqe_counter, at: 182, word: be16, doc: How many send blocks the device has consumed.}
  - {name: rate_limit_params, at: 188, word: be16, as: hex, doc: The QP's rate limit.}
  - {name: qos_vport, at: 191, word: u8, doc: The virtual port for quality of service.}
  - {name: param3, at: 192, as: hex,
     doc: "Further options: bit 25 receives inline, 29 keeps the frame check, 30 is set for raw packet QPs."}
  - {name: nummmcpeers_basemkey, at: 196, as: hex, doc: A field that the RDMA driver leaves zero.}
  - {name: log_page_size, at: 200, word: u8, means: 4096 << log_page_size, as: bytes, doc: The page size of the rings.}
  - {name: mtt_base_addr_h, at: 203, word: u8, as: hex, doc: Bits 39:32 of where the rings' page list is.}
  - {name: mtt_base_addr_l, at: 204, as: hex, doc: Bits 31:0 of where the rings' page list is.}
groups:
  path:
    - {name: fl, at: 0, word: u8, as: hex, doc: "Forced loopback, and VLAN options."}
    - {name: vlan_control, at: 1, word: u8, as: hex, doc: Which tagged and untagged frames are blocked.}
    - {name: disable_pkey_check, at: 2, word: u8, as: hex, doc: 0x40 turns the partition check off.}
    - {name: pkey_index, at: 3, word: u8, doc: The entry of the port's partition table.}
    - {name: counter_index, at: 4, word: u8, doc: The counter set that counts this QP.}
    - {name: grh_mylmc, at: 5, word: u8, as: hex,
       doc: "Bit 7 adds a global routing header. The rest are the source LID's low bits, or the source MAC's index."}
    - {name: rlid, at: 6, word: be16, doc: "On InfiniBand, the peer's LID."}
    - name: ackto
      at: 8
      word: u8
      as: hex
      doc: The ACK timeout, and the link type in the low three bits.
      parts:
        - {name: timeout, bits: "7:3", as: ack-timeout, role: timeout, doc: How long to wait for an acknowledgement.}
    - {name: mgid_index, at: 9, word: u8, doc: Which of the port's GIDs to send from.}
    - {name: static_rate, at: 10, word: u8, doc: "The rate limit, as the verbs rate plus 5; 0 for none."}
    - {name: hop_limit, at: 11, word: u8, doc: The IP time to live.}
    - name: tclass_flowlabel
      at: 12
      as: hex
      doc: The traffic class and flow label.
      parts:
        - {name: tclass, bits: "27:20", as: hex, doc: The IP DSCP and ECN bits.}
        - {name: flow_label, bits: "19:0", as: hex, doc: The flow label.}
    - {name: rgid, at: 16, word: u8, count: 16, as: ip, role: dest_ip, doc: The peer's GID.}
    - {name: sched_queue, at: 32, word: u8, as: hex, doc: "The port in bit 6, and the service level below it."}
    - {name: vlan_index, at: 33, word: u8, doc: The entry of the port's VLAN table.}
    - {name: feup, at: 34, word: u8, as: hex, doc: "Whether the priority, source MAC and VLAN are forced on sent frames."}
    - {name: fvl_rx, at: 35, word: u8, as: hex, doc: Whether the VLAN is enforced on received frames.}
    - {name: dmac, at: 38, word: u8, count: 6, as: mac, role: dest_mac, doc: "On RoCE, the next hop's MAC address."}
