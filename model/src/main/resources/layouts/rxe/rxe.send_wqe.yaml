id: rxe.send_wqe
title: rxe send request
doc: >-
  One slot of a software RoCE send queue. The process writes the request; the kernel keeps its progress in the same
  slot. The slot does not say whether its QP is connected, so a send always shows the datagram fields.
source: Linux 6.12, rdma_user_rxe.h
kind: wqe
size: 208
max_size: 720
length: "208 + (wr.send_flags & 8 && dma.length <= 512 ? dma.length : wr.opcode == ATOMIC_WRITE && dma.num_sge == 0 ? 8 : 16 * dma.num_sge)"
word: le32
ring: {slot: 256}
import: [verbs.common, rxe.common]
fields:
  - name: wr
    at: 0
    doc: The request as it was posted.
    fields:
      - {name: wr_id, at: 0, word: le64, as: hex, doc: "The caller's own tag, which comes back in the completion."}
      - {name: opcode, at: 12, enum: wr_opcode, doc: The operation.}
      - {name: send_flags, at: 16, flags: send_flags,
         doc: "Options. Without SIGNALED a success gives no completion, unless the QP signals all."}
      - {name: ex.imm_data, at: 20, word: be32, as: hex, when: "opcode in (RDMA_WRITE_WITH_IMM, SEND_WITH_IMM)",
         doc: Four bytes that the receiver gets in its completion.}
      - {name: ex.invalidate_rkey, at: 20, as: hex, when: "opcode in (LOCAL_INV, SEND_WITH_INV, RDMA_READ_WITH_INV)",
         doc: The key to invalidate.}
      - name: wr.rdma
        at: 24
        when: "opcode in (RDMA_WRITE, RDMA_WRITE_WITH_IMM, RDMA_READ, RDMA_READ_WITH_INV, ATOMIC_WRITE)"
        doc: The remote buffer.
        fields:
          - {name: remote_addr, at: 0, word: le64, as: hex, doc: Its address in the peer's process.}
          - {name: rkey, at: 8, as: hex, doc: The key of the peer's region that must cover it.}
      - name: wr.atomic
        at: 24
        when: "opcode in (ATOMIC_CMP_AND_SWP, ATOMIC_FETCH_AND_ADD)"
        doc: The remote word and the operands.
        fields:
          - {name: remote_addr, at: 0, word: le64, as: hex, doc: Its address in the peer's process; a multiple of 8.}
          - {name: compare_add, at: 8, word: le64, doc: "The value to compare with, or to add."}
          - {name: swap, at: 16, word: le64, doc: The value to store if the comparison holds.}
          - {name: rkey, at: 24, as: hex, doc: The key of the peer's region that must cover it.}
      - name: wr.flush
        at: 24
        when: opcode == FLUSH
        doc: The remote range to flush.
        fields:
          - {name: remote_addr, at: 0, word: le64, as: hex, doc: Where it starts.}
          - {name: length, at: 8, as: bytes, doc: How long it is.}
          - {name: rkey, at: 12, as: hex, doc: The key of the peer's region.}
          - {name: type, at: 16, word: u8, flags: {0: GLOBAL, 1: PERSISTENT},
             doc: "Whether the data must become visible, or durable."}
          - {name: level, at: 17, word: u8, enum: {0: RANGE, 1: MR}, doc: Whether to flush the range or the whole region.}
      - name: wr.mw
        at: 24
        when: opcode == BIND_MW
        doc: The memory window to bind.
        fields:
          - {name: addr, at: 0, word: le64, as: hex, doc: Where the window starts.}
          - {name: length, at: 8, word: le64, as: bytes, doc: How long it is.}
          - {name: mr_lkey, at: 16, as: hex, doc: The region that it opens onto.}
          - {name: mw_rkey, at: 20, as: hex, doc: The window's present key.}
          - {name: rkey, at: 24, as: hex, doc: The key that it will have.}
          - {name: access, at: 28, flags: access_flags, doc: What a peer may do through it.}
      - name: wr.reg
        at: 24
        when: opcode == REG_MR
        doc: A kernel user's fast registration.
        fields:
          - {name: mr, at: 0, word: le64, as: hex, doc: The kernel's pointer to the region.}
          - {name: key, at: 8, as: hex, doc: The key that it will have.}
          - {name: access, at: 12, flags: access_flags, doc: What it will allow.}
      - name: wr.ud
        at: 24
        when: "opcode in (SEND, SEND_WITH_IMM)"
        doc: The destination of a datagram. It means nothing on a connected QP.
        fields:
          - {name: remote_qpn, at: 0, doc: The QP to deliver to.}
          - {name: remote_qkey, at: 4, as: hex, doc: "Must equal that QP's Q_Key, or the datagram is dropped."}
          - {name: pkey_index, at: 8, word: le16, doc: "The partition, for management datagrams."}
          - {name: ah_num, at: 12, doc: "The address handle. With 0, the address is in av instead."}
          - name: av
            at: 32
            doc: The address, from providers too old to give ah_num.
            fields:
              - {name: port_num, at: 0, word: u8, doc: The port to send from.}
              - {name: network_type, at: 1, word: u8, enum: {0: NONE, 1: IPV4, 2: IPV6}, doc: The IP version.}
              - {name: dmac, at: 2, word: u8, count: 6, as: mac, doc: The next hop's Ethernet address.}
              - name: grh
                at: 8
                doc: The route.
                fields:
                  - {name: dgid.raw, at: 0, word: u8, count: 16, as: ip, doc: The destination GID.}
                  - {name: flow_label, at: 16, as: hex, doc: The IPv6 flow label.}
                  - {name: sgid_index, at: 20, word: u8, doc: Which of the port's GIDs to send from.}
                  - {name: hop_limit, at: 21, word: u8, doc: The IP time to live.}
                  - {name: traffic_class, at: 22, word: u8, as: hex, doc: The IP DSCP and ECN bits.}
              - {name: sgid_addr, bytes: 32..59, doc: "The source, as a socket address."}
              - {name: dgid_addr, bytes: 60..87, doc: "The destination, as a socket address."}
  - {name: status, at: 144, enum: wc_status, doc: What the completion will say.}
  - {name: state, at: 148, enum: wqe_state, doc: How far the driver has got with the request.}
  - {name: iova, at: 152, word: le64, as: hex,
     doc: The remote address for the next packet; it moves on when a read or write is resumed.}
  - {name: mask, at: 160, flags: wr_mask, doc: The driver's classification of the opcode.}
  - {name: first_psn, at: 164, doc: The PSN of the request's first packet.}
  - {name: last_psn, at: 168, doc: "The PSN of its last packet; for a read, of the last response."}
  - {name: ack_length, at: 172, as: bytes, doc: "For a read, how much the responses must bring."}
  - {name: ssn, at: 176, doc: "The send sequence number, which counts requests."}
  - {name: has_rd_atomic, at: 180, doc: 1 while the request holds one of the QP's max_rd_atomic credits.}
  - name: dma
    at: 184
    doc: The local data, and how much of it has been moved.
    fields:
      - {use: progress}
      - {use: buffers, when: "!(wr.send_flags & 8 && length <= 512)"}
      - {name: inline_data, bytes: 24..535, length: length, when: wr.send_flags & 8 && length <= 512,
         doc: "The payload itself, copied into the slot when it was posted."}
      - {name: atomic_wr, bytes: 24..31, when: wr.opcode == ATOMIC_WRITE, doc: The eight bytes to write.}
enums:
  wqe_state:
    0: [POSTED, "Nothing has been sent yet, or the request is to be sent again."]
    1: [PROCESSING, Some of its packets have been sent.]
    2: [PENDING, "All its packets have been sent, and an answer is awaited."]
    3: [DONE, It needs no more answers.]
    4: [ERROR, It failed; see status.]
  wr_mask: {0: INLINE, 1: ATOMIC, 2: SEND, 3: READ, 4: WRITE, 5: LOCAL_OP, 6: FLUSH, 7: ATOMIC_WRITE}
