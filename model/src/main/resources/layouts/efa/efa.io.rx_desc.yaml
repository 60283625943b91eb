id: efa.io.rx_desc
title: EFA receive descriptor
doc: One buffer of a receive request. A request with several buffers takes as many slots, between first and last.
source: amzn-drivers EFA 3.1.0, efa_io_defs.h
kind: wqe
size: 16
word: le32
ring: {slot: 16}
import: [efa.io.common]
fields:
  - {use: address}
  - {name: req_id, at: 8, word: le16, doc: "The tag that the completion repeats: an index into the provider's table of wr_ids."}
  - {name: length, at: 10, word: le16, as: bytes, doc: The buffer's length.}
  - name: lkey_ctrl
    at: 12
    as: hex
    doc: The key, and the buffer's place in its request.
    parts:
      - {name: lkey, bits: "23:0", as: hex, doc: The key of the region that must cover the buffer.}
      - {name: first, bits: 30, doc: The request's first buffer.}
      - {name: last, bits: 31, doc: The request's last buffer.}
  - {usual: lkey_ctrl.first || lkey_ctrl.last}
  - {check: (lkey_ctrl >> 24 & 0x3f) == 0,
     say: Bits 29:24 of lkey_ctrl must be zero.}
