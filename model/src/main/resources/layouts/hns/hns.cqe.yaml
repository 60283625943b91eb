id: hns.cqe
title: hns completion
doc: >-
  A slot of an hns completion queue, as the driver also prints it after an error. HIP09's slots are 64 bytes, of which
  these are the first 32.
source: Linux 6.12, hns_roce_hw_v2.h
kind: cqe
size: 32
word: le32
written_by: device
ring: {owner: owner}
fields:
  - {name: opcode, at: 0, bits: "4:0", enum: send_opcode, when: "!s_r", doc: What completed.}
  - {name: opcode, at: 0, bits: "4:0", enum: {0: RDMA_WRITE_IMM, 1: SEND, 2: SEND_WITH_IMM, 3: SEND_WITH_INV}, when: s_r,
     doc: What arrived.}
  - {name: rq_inline, at: 0, bits: 5, doc: The message was delivered in the receive entry itself.}
  - {name: s_r, at: 0, bits: 6, enum: {0: SQ, 1: RQ}, doc: The queue that the request was in.}
  - {name: owner, at: 0, bits: 7, doc: "1 marks a new entry on the ring's first lap, 0 on the second, and so on."}
  - {name: status, at: 0, bits: "15:8", enum: status, doc: How the request ended.}
  - {name: wqe_idx, at: 0, bits: "31:16", doc: The request's position in its queue.}
  - {name: rkey_immtdata, at: 4, as: hex, doc: "The immediate data or the invalidated key, according to the opcode."}
  - {name: xrc_srqn, at: 8, bits: "23:0", doc: "The shared receive queue, for XRC."}
  - {name: lcl_qpn, at: 12, bits: "23:0", role: qpn, doc: The local QP.}
  - {name: sub_status, at: 12, bits: "31:24", as: hex,
     doc: "The hardware's own detail, reported as vendor_err. Its values are not published."}
  - {name: byte_cnt, at: 16, as: bytes, doc: How much was received or read.}
  - {name: smac, at: 20, word: le48, as: hex, doc: "The sender's MAC address, read little-endian."}
  - {name: port_type, at: 24, bits: "17:16", doc: "The packet's network header: RoCEv1, IPv4 or IPv6."}
  - {name: vid, at: 24, bits: "29:18", doc: "The packet's VLAN, with vid_vld."}
  - {name: vid_vld, at: 24, bits: 30, doc: The packet had a VLAN tag.}
  - {name: rmt_qpn, at: 28, bits: "23:0", doc: "The sender's QP, for a datagram."}
  - {name: sl, at: 28, bits: "26:24", doc: The service level.}
  - {name: portn, at: 28, bits: "29:27", doc: The port that received the packet.}
  - {name: grh, at: 28, bits: 30, doc: The receive buffer starts with a routing header.}
  - {name: lpk, at: 28, bits: 31, doc: The packet was turned round inside the device.}
  - {name: source_mac, bytes: 20..25, as: mac, doc: The sender's MAC address.}
  - {usual: lcl_qpn != 0}
enums:
  send_opcode: {0: SEND, 1: SEND_WITH_INV, 2: SEND_WITH_IMM, 3: RDMA_WRITE, 4: RDMA_WRITE_WITH_IMM, 5: RDMA_READ,
    6: ATOM_CMP_AND_SWAP, 7: ATOM_FETCH_AND_ADD, 8: ATOM_MSK_CMP_AND_SWAP, 9: ATOM_MSK_FETCH_AND_ADD, 10: FAST_REG_PMR,
    12: BIND_MW}
  status: {0x00: SUCCESS, 0x01: LOCAL_LENGTH_ERR, 0x02: LOCAL_QP_OP_ERR, 0x04: LOCAL_PROT_ERR, 0x05: WR_FLUSH_ERR,
    0x06: MW_BIND_ERR, 0x10: BAD_RESP_ERR, 0x11: LOCAL_ACCESS_ERR, 0x12: REMOTE_INVAL_REQ_ERR, 0x13: REMOTE_ACCESS_ERR,
    0x14: REMOTE_OP_ERR, 0x15: TRANSPORT_RETRY_EXC_ERR, 0x16: RNR_RETRY_EXC_ERR, 0x22: REMOTE_ABORT_ERR, 0x23: GENERAL_ERR}
