id: efa.io.tx_wqe
title: EFA send request
doc: >-
  A slot of an EFA send queue, which lies in the device's own memory. Newer providers also put the rest of a 64-bit
  wr_id in bytes 26 to 31.
source: amzn-drivers EFA 3.1.0, efa_io_defs.h
kind: wqe
size: 64
word: le32
ring: {owner: meta.ctrl2.phase, first_lap: 0}
import: [efa.io.common]
fields:
  - name: meta
    at: 0
    doc: What to do, and to whom.
    fields:
      - {name: req_id, at: 0, word: le16,
         doc: "The tag that the completion repeats: an index into the provider's table of wr_ids."}
      - name: ctrl1
        at: 2
        word: u8
        doc: The operation and its form.
        parts:
          - {name: op_type, bits: "3:0", enum: op_type, doc: The operation.}
          - {name: has_imm, bits: 4, doc: immediate_data is filled in.}
          - {name: inline_msg, bits: 5, doc: The payload is in the entry itself.}
          - {name: meta_extension, bits: 6, doc: Must be 0.}
          - {name: meta_desc, bits: 7, doc: Must be 1.}
      - name: ctrl2
        at: 3
        word: u8
        as: flags
        doc: The phase, and options.
        parts:
          - {name: phase, bits: 0, doc: "0 on the ring's first lap, 1 on the second, and so on."}
          - {name: first, bits: 2, doc: The first descriptor of the request; always set.}
          - {name: last, bits: 3, doc: The last descriptor of the request; always set.}
          - {name: comp_req, bits: 4, doc: "Give a completion; always set, since EFA has no unsignaled sends."}
      - {name: dest_qp_num, at: 4, word: le16, doc: The QP to deliver to.}
      - {name: length, at: 6, word: le16, doc: The bytes of an inline payload; otherwise the number of buffers.}
      - {name: immediate_data, at: 8, as: hex, doc: "The value that the receiver gets in its completion, in host order."}
      - {name: ah, at: 12, word: le16, doc: The address handle of the destination.}
      - {name: qkey, at: 16, as: hex, doc: Must equal the receiving QP's Q_Key.}
      - {check: ctrl1.meta_desc && ctrl2.first && ctrl2.last && !ctrl1.meta_extension,
         say: "meta_desc, first and last must be set, and meta_extension clear."}
      - {check: "length <= (ctrl1.inline_msg ? 32 : 2)",
         say: "An entry holds at most 2 buffers, or 32 bytes inline."}
  - name: data
    at: 32
    doc: The payload, or where it is.
    fields:
      - {name: sgl, at: 0, use: buffer, count: 2, stride: 16, length: meta.length, when: "meta.ctrl1.op_type == SEND && !meta.ctrl1.inline_msg",
         doc: The buffers to send.}
      - {name: inline_data, at: 0, word: u8, count: 32, length: meta.length, as: data, when: meta.ctrl1.op_type == SEND && meta.ctrl1.inline_msg,
         doc: The payload.}
      - name: rdma_req
        at: 0
        when: "meta.ctrl1.op_type in (RDMA_READ, RDMA_WRITE)"
        doc: The two ends of a read or write.
        fields:
          - name: remote_mem
            at: 0
            doc: The peer's buffer.
            fields:
              - {name: length, at: 0, as: bytes, doc: Its length.}
              - {name: rkey, at: 4, as: hex, doc: The key of the peer's region that must cover it.}
              - {use: address, at: 8}
          - {name: local_mem, at: 16, use: buffer, count: 1, stride: 16, doc: The local buffer.}
      - name: reg_mr_req
        at: 0
        when: meta.ctrl1.op_type == FAST_REG
        doc: A kernel user's fast registration.
        fields:
          - {name: lkey, at: 0, as: hex, doc: The key that the region will have.}
          - {name: permissions, at: 4, word: u8, flags: {0: LOCAL_WRITE, 1: REMOTE_WRITE, 2: REMOTE_READ},
             doc: What it will allow.}
          - name: flags
            at: 5
            word: u8
            doc: The form of its page list.
            parts:
              - {name: phys_page_size_shift, bits: "4:0", means: 1 << phys_page_size_shift, as: bytes, doc: The page size.}
              - {name: pbl_mode, bits: "6:5", enum: {0: INLINE_PBL, 1: DIRECT_PBL},
                 doc: Whether pbl is the only page or points to a list.}
          - {name: iova, at: 8, word: le64, as: hex, doc: The address at which the region starts.}
          - {name: mr_length, at: 16, word: le64, as: bytes, doc: Its length.}
          - {name: pbl, at: 24, word: le64, as: hex, doc: "Its page, or its page list."}
      - {name: inv_mr_req.lkey, at: 0, as: hex, when: meta.ctrl1.op_type == FAST_INV, doc: The key to invalidate.}
