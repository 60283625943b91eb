id: mlx5.cqe64
title: mlx5 completion
doc: A successful completion on ConnectX-4 and later. With 128-byte slots it is the second half of its slot.
source: Linux 6.12, mlx5/device.h
kind: cqe
size: 64
word: be32
written_by: device
ring: {owner: op_own.owner, first_lap: 0}
import: [mlx5.common]
fields:
  - {name: tls_outer_l3_tunneled, at: 0, word: u8, as: hex, doc: "For Ethernet, whether the packet was tunnelled or decrypted."}
  - {name: wqe_id, at: 2, word: be16, doc: "The receive entry, on a striding queue."}
  - name: lro
    at: 4
    doc: For Ethernet, the TCP state of merged segments.
    fields:
      - {name: tcppsh_abort_dupack, at: 0, word: u8, as: hex, doc: Why merging ended.}
      - {name: min_ttl, at: 1, word: u8, doc: Their least time to live.}
      - {name: tcp_win, at: 2, word: be16, doc: The latest window.}
      - {name: ack_seq_num, at: 4, doc: The latest acknowledgement number.}
  - {name: rss_hash_result, at: 12, as: hex, doc: The RSS hash of the packet.}
  - {name: rss_hash_type, at: 16, word: u8, as: hex, doc: The headers that were hashed.}
  - {name: ml_path, at: 17, word: u8, doc: The low bits of the LID that a datagram was sent to.}
  - {name: check_sum, at: 20, word: be16, as: hex, doc: The checksum of the packet's payload.}
  - {name: slid, at: 22, word: be16, doc: "On InfiniBand, the sender's LID."}
  - name: flags_rqpn
    at: 24
    as: hex
    doc: Where a datagram came from.
    parts:
      - {name: grh, bits: "29:28", doc: Not 0 if it had a global routing header.}
      - {name: sl, bits: "27:24", doc: Its service level.}
      - {name: rqpn, bits: "23:0", doc: The sender's QP.}
  - {name: hds_ip_ext, at: 28, word: u8, as: hex, doc: Which of the packet's checksums held.}
  - {name: l4_l3_hdr_type, at: 29, word: u8, as: hex,
     doc: "The packet's network and transport headers, and whether it had a VLAN tag."}
  - {name: vlan_info, at: 30, word: be16, as: hex, doc: The VLAN tag.}
  - {name: srqn, at: 32, as: hex, doc: "In bits 23:0, the shared receive queue or the QP's user_index."}
  - {name: immediate, at: 36, as: hex, doc: "The immediate data, the invalidated key or the partition, according to the opcode."}
  - {name: byte_cnt, at: 44, as: bytes, doc: How much was received or read.}
  - {name: timestamp_h, at: 48, as: hex, doc: Bits 63:32 of the device's clock at completion.}
  - {name: timestamp_l, at: 52, as: hex, doc: Bits 31:0 of that clock.}
  - name: sop_drop_qpn
    at: 56
    as: hex
    doc: The operation and the QP.
    parts: [{use: request}]
  - {use: tail}
  - {check: "!(op_own.opcode in (REQ_ERR, RESP_ERR))",
     say: The opcode says that this is an error completion; read it as mlx5.err_cqe.}
  - {usual: sop_drop_qpn.qpn != 0 && timestamp_l != 0}
