id: irdma.qpc.common
title: What irdma's QP contexts share
source: Linux 6.12, irdma defs.h and ctrl.c
word: le64
groups:
  every:
    - {name: ipv4, at: 0, bits: 3, doc: "1 if the addresses are IPv4, each in its word 3; 0 for IPv6."}
    - {name: insertvlantag, at: 0, bits: 5, doc: Whether packets get the tag in vlantag.}
    - {name: rqwqesize, at: 0, bits: "9:8", key: rq_wqe_bytes, means: 32 << rqwqesize, as: bytes,
       doc: "The size of a receive entry, which follows from how many buffers one may have."}
    - {name: dc_tcp_en, at: 0, bits: 25, doc: Use DCTCP congestion control.}
    - {name: rcvtphen, at: 0, bits: 28, doc: Give a PCIe cache hint when writing received data.}
    - {name: xmittphen, at: 0, bits: 29, doc: Give a PCIe cache hint when reading data to send.}
    - {name: rqtphen, at: 0, bits: 30, doc: Give a PCIe cache hint when reading the receive queue.}
    - {name: sqtphen, at: 0, bits: 31, doc: Give a PCIe cache hint when reading the send queue.}
    - {name: ppidx, at: 0, bits: "41:32", doc: "The push page, through which a small request is written straight to the device."}
    - {name: pmena, at: 0, bits: 47, doc: Whether the QP has a push page.}
    - {name: sqaddr, at: 8, as: hex,
       doc: "The send queue's bus address, or its index in the page list if the ring is virtually mapped."}
    - {name: rqaddr, at: 16, as: hex, doc: "The receive queue's bus address, or its index in the page list."}
    - {name: ttl, at: 24, bits: "7:0", doc: "The IP time to live, from the route's hop_limit."}
    - {name: rqsize, at: 24, bits: "11:8", key: rq_quanta, means: 4 << rqsize, unit: quanta,
       doc: "The receive ring's size in quanta of 32 bytes, not in requests."}
    - {name: sqsize, at: 24, bits: "15:12", key: sq_quanta, means: 4 << sqsize, unit: quanta,
       doc: "The send ring's size in quanta of 32 bytes. A request takes 1 to 8, and 258 are kept in reserve."}
    - {name: tos, at: 24, bits: "31:24", as: hex,
       doc: "The IP type of service: DSCP in the upper six bits, ECN in the lower two."}
    - {name: dest_ip, bytes: 35..32, as: ip, when: ipv4, role: dest_ip, doc: The peer's address.}
    - {name: dest_ip, bytes: 47..32, as: ip, when: "!ipv4", role: dest_ip,
       doc: The peer's address. In memory it is the network form reversed.}
    - {name: destipaddr3, at: 32, bits: "31:0", as: hex, doc: "The peer's IPv4 address, or the last 32 bits of its IPv6 address."}
    - {name: destipaddr2, at: 32, bits: "63:32", as: hex, doc: The third 32 bits of the peer's IPv6 address.}
    - {name: destipaddr1, at: 40, bits: "31:0", as: hex, doc: The second 32 bits of the peer's IPv6 address.}
    - {name: destipaddr0, at: 40, bits: "63:32", as: hex, doc: The first 32 bits of the peer's IPv6 address.}
    - {name: vlantag, at: 48, bits: "47:32", role: vlan, doc: "The VLAN id, with the priority in the top three bits."}
    - {name: arpidx, at: 48, bits: "63:48", doc: The entry of the device's ARP table that holds the next hop's MAC address.}
    - {name: flowlabel, at: 56, bits: "19:0", as: hex, doc: The IPv6 flow label.}
    - {name: rtomin, at: 128, bits: "63:57",
       doc: "The least retransmission timeout, in a unit that is not published. The driver sets 5 for RoCE."}
    - {name: txcqnum, at: 136, bits: "18:0", doc: The CQ for send completions.}
    - {name: rxcqnum, at: 136, bits: "50:32", doc: The CQ for receive completions.}
    - {name: macaddress, at: 152, bits: "63:16", as: mac, role: local_mac,
       doc: This port's own MAC address. The peer's is in the ARP table.}
    - {name: wrrdrspok, at: 160, bits: 20,
       doc: Accept incoming writes and read responses. The driver sets it at creation and never clears it.}
    - {name: rdok, at: 160, bits: 21, doc: Accept incoming reads.}
    - {name: binden, at: 160, bits: 23, doc: Allow memory windows to be bound.}
    - {name: fastregen, at: 160, bits: 24, doc: Allow fast registration; set for kernel users.}
    - {name: priven, at: 160, bits: 25, doc: "Privileged: the QP may use key 0 for physical addresses. Set for kernel users."}
    - {name: usestatsinstance, at: 160, bits: 26, doc: Count this QP's traffic in the statistics set that the index names.}
    - {name: timelyenable, at: 160, bits: 27, doc: "Use TIMELY congestion control, which follows the round-trip time."}
    - {name: qpcompctx, at: 168, as: hex,
       doc: "The driver's pointer for this QP, which every completion repeats. The context holds no QP number, so this is
         what tells contexts apart."}
    - {name: sqtphval, at: 176, bits: "7:0", doc: The PCIe cache hint for the send queue.}
    - {name: rqtphval, at: 176, bits: "15:8", doc: The PCIe cache hint for the receive queue.}
    - {name: qshandle, at: 176, bits: "25:16", doc: "The transmit scheduler's queue set, which stands for the traffic class."}
    - {name: local_ip, bytes: 187..184, as: ip, when: ipv4, role: local_ip, doc: "This end's address, from the source GID."}
    - {name: local_ip, bytes: 199..184, as: ip, when: "!ipv4", role: local_ip, doc: "This end's address, from the source GID."}
    - {name: local_ipaddr3, at: 184, bits: "31:0", as: hex,
       doc: "This end's IPv4 address, or the last 32 bits of its IPv6 address."}
    - {name: local_ipaddr2, at: 184, bits: "63:32", as: hex, doc: The third 32 bits of this end's IPv6 address.}
    - {name: local_ipaddr1, at: 192, bits: "31:0", as: hex, doc: The second 32 bits of this end's IPv6 address.}
    - {name: local_ipaddr0, at: 192, bits: "63:32", as: hex, doc: The first 32 bits of this end's IPv6 address.}
    - {name: tlow, at: 200, bits: "39:32", doc: TIMELY's lower round-trip threshold.}
    - {name: thigh, at: 200, bits: "63:52", doc: TIMELY's upper round-trip threshold.}
    - {when: ipv4, check: (destipaddr0 | destipaddr1 | destipaddr2 | local_ipaddr0 | local_ipaddr1 | local_ipaddr2) == 0,
       say: "The context says IPv4, but holds IPv6 address words."}
    - {when: "!ipv4 && destipaddr3 > 1", check: (destipaddr0 | destipaddr1 | destipaddr2) != 0,
       say: "The context says IPv6, but the peer's address has only its IPv4 word."}
    - {when: "!pmena", check: ppidx == 0,
       say: "A push page is named, but push mode is off."}
    - {usual: sqaddr != 0 && qpcompctx != 0}
    - {usual: (macaddress >> 40 & 1) == 0 && macaddress != 0}
  roce:
    - {name: isqp1, at: 0, bits: 6, doc: "This is QP 1, which carries connection management datagrams."}
    - {name: roce_tver, at: 0, bits: "63:60", doc: The transport version in each packet's base header; always 0.}
    - {name: srcportnum, at: 24, bits: "47:32",
       doc: "The UDP source port, which routers hash to choose a path. It comes from the flow label or the two QP numbers."}
    - {name: destportnum, at: 24, bits: "63:48", doc: "The UDP destination port: 4791 for RoCEv2."}
    - {name: sndmss, at: 48, bits: "29:16", as: bytes, role: path_mtu,
       doc: "The path MTU: the most payload in one packet. Both ends must agree on it."}
    - {name: ackcredits, at: 56, bits: "24:20", doc: The credit code that this end puts in its acknowledgements.}
    - {name: pkey, at: 56, bits: "47:32", as: hex, role: pkey, doc: The partition key; 0xffff is the default partition.}
    - {name: destqp, at: 64, bits: "23:0", role: dest_qpn, doc: The peer's QP number.}
    - {name: qkey, at: 64, bits: "63:32", as: hex, role: qkey, doc: The key that an incoming datagram must carry; for UD only.}
    - {name: psnnxt, at: 80, bits: "23:0", role: sq_psn,
       doc: "The PSN of the next packet to send. It starts as sq_psn, which must be the peer's rq_psn."}
    - {name: lsn, at: 80, bits: "55:32",
       doc: The limit sequence number of end-to-end flow control. The driver sets 0xffff with sq_psn.}
    - {name: epsn, at: 88, bits: "23:0", role: rq_psn, doc: The PSN expected next from the peer. It starts as rq_psn.}
    - {name: psnmax, at: 96, bits: "23:0", doc: The furthest that psnnxt has got; psnnxt falls back from it to retransmit.}
    - {name: psnuna, at: 96, bits: "55:32", doc: The oldest PSN that is not yet acknowledged.}
    - {name: cwndroce, at: 112, bits: "55:32", doc: The congestion window.}
    - {name: rexmit_thresh, at: 128, bits: "53:48", role: retry_cnt,
       doc: "retry_cnt: how often to send again after a timeout or a sequence NAK."}
    - {name: rnrnak_thresh, at: 128, bits: "56:54", role: rnr_retry,
       doc: "rnr_retry: how often to send again after an RNR NAK; 7 is for ever."}
    - {name: udprivcqenable, at: 160, bits: 19, doc: Give UD completions in the privileged form; set for kernel users.}
    - {name: dcqcnenable, at: 160, bits: 22, doc: Use DCQCN congestion control.}
    - {name: fw_cc_enable, at: 160, bits: 28, doc: Leave congestion control to the firmware.}
    - {name: rcvnoicrc, at: 160, bits: 31, doc: Do not check the ICRC of incoming packets.}
    - {check: destportnum == 4791,
       say: RoCEv2 packets must go to UDP port 4791.}
    - {check: "sndmss in (256, 512, 1024, 2048, 4096)",
       say: "The path MTU must be 256, 512, 1024, 2048 or 4096."}
    - {check: roce_tver == 0,
       say: A peer drops packets whose transport version is not 0.}
    - {check: dcqcnenable + dc_tcp_en + timelyenable <= 1,
       say: More than one congestion control algorithm is switched on.}
    - {check: rexmit_thresh <= 7,
       say: retry_cnt has only three bits in the verbs interface.}
    - {check: (psnnxt - psnuna & 0xffffff) <= (psnmax - psnuna & 0xffffff),
       say: The next PSN is not between the oldest unacknowledged one and the furthest sent.}
    - {when: destqp != 0, check: ttl != 0,
       say: "With a time to live of 0, the first router drops every packet."}
  before_gen3:
    - {name: err_rq_idx_valid, at: 0, bits: 19, doc: Whether err_rq_idx is to be used.}
    - {name: pdidxhi, at: 0, bits: "21:20", doc: Bits 17:16 of the protection domain.}
    - {name: pdidx, at: 56, bits: "63:48", doc: The low 16 bits of the protection domain.}
    - {name: pd_id, means: pdidxhi << 16 | pdidx, doc: The protection domain. Every region that the QP uses must be in it.}
    - {name: err_rq_idx, at: 128, bits: "45:32",
       doc: "The receive entry that failed, which the driver names when it moves the QP to error."}
    - {name: stat_index, at: 144, bits: "6:0", doc: The statistics set that counts this QP.}
    - {name: ordsize, at: 160, bits: "7:0", role: max_rd_atomic,
       doc: "max_rd_atomic: how many reads this end may have outstanding."}
    - {name: irdsize, at: 160, bits: "18:16", enum: {0: 4, 1: 16, 2: 64, 3: 128, 4: 256}, unit: entries, role: max_dest_rd_atomic,
       doc: "Room for incoming reads: twice max_dest_rd_atomic, rounded up to a size that the hardware has. A request above
         128 silently becomes 4, and the bytes cannot show that."}
    - {name: remendpointidx, at: 208, bits: "16:0", doc: The index of the remote endpoint.}
