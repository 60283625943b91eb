id: mlx4.cqe
title: mlx4 completion
doc: A successful completion on ConnectX-3. With 64-byte slots it is the second half of its slot.
source: Linux 6.12, mlx4/cq.h
kind: cqe
size: 32
word: be32
written_by: device
ring: {owner: owner_sr_opcode.owner, first_lap: 0}
import: [mlx4.common]
fields:
  - name: vlan_my_qpn
    at: 0
    as: hex
    doc: The local QP, and how the packet was tagged.
    parts:
      - {name: svlan_present, bits: 30, doc: The packet had a service VLAN tag.}
      - {name: cvlan_present, bits: 29, doc: The packet had a customer VLAN tag.}
      - {name: qpn, bits: "23:0", role: qpn, doc: The local QP.}
  - {name: immed_rss_invalid, at: 4, as: hex,
     doc: "The immediate data, the RSS hash or the invalidated key, according to the opcode."}
  - name: g_mlpath_rqpn
    at: 8
    as: hex
    doc: Where a datagram came from.
    parts:
      - {name: g, bits: 31, doc: It had a global routing header.}
      - {name: mlpath, bits: "30:24", doc: The low bits of the LID that it was sent to.}
      - {name: rqpn, bits: "23:0", doc: The sender's QP.}
  - name: sl_vid
    at: 12
    word: be16
    as: hex
    doc: The service level or priority, and the VLAN.
    parts:
      - {name: vid, bits: "11:0", doc: The VLAN id.}
  - {name: rlid, at: 14, word: be16, doc: "On InfiniBand, the sender's LID."}
  - {name: smac, at: 14, word: u8, count: 6, as: mac,
     doc: "On RoCE, the sender's MAC address, in the bytes of rlid to badfcs_enc."}
  - {name: status, at: 16, word: be16, as: hex,
     doc: "For Ethernet and IPoIB, what kind of packet it was and whether its checksums held."}
  - {name: ipv6_ext_mask, at: 18, word: u8, as: hex, doc: The IPv6 extension headers that it had.}
  - {name: badfcs_enc, at: 19, word: u8, as: hex, doc: "Its encapsulation, and whether its frame check failed."}
  - {name: byte_cnt, at: 20, as: bytes, doc: How much was received or read.}
  - {name: wqe_index, at: 24, word: be16, doc: "The request's position in its queue, counted without wrapping at the ring's end."}
  - {name: checksum, at: 26, word: be16, as: hex, doc: The checksum of the packet's payload.}
  - {use: ownership}
  - {check: owner_sr_opcode.opcode != 0x1e,
     say: The opcode says that this is an error completion; read it as mlx4.err_cqe.}
  - {usual: vlan_my_qpn.qpn != 0}
