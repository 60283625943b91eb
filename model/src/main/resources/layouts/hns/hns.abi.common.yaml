id: hns.abi.common
title: What both variants of hns's user ABI share
source: Linux 6.12, hns-abi.h
word: le32
groups:
  limits:
    - {name: qp_tab_size, at: 0, doc: How many QPs the device has.}
    - {name: cqe_size, at: 4, as: bytes, doc: The size of a completion queue's slot.}
    - {name: srq_tab_size, at: 8, doc: How many shared receive queues it has.}
    - {name: config, at: 16, flags: {0: EXSGE, 1: RQ_INLINE, 2: CQE_INLINE},
       doc: Which of the features that the provider asked for it gets.}
    - {name: max_inline_data, at: 20, as: bytes, doc: The longest inline send.}
    - {usual: "cqe_size in (32, 64)"}
  algorithms:
    - {name: dcqcn, bits: 0, doc: "DCQCN: a rate, cut by congestion notifications."}
    - {name: ldcp, bits: 1, doc: "LDCP: a window, driven by ECN marks on acknowledgements."}
    - {name: hc3, bits: 2, doc: "HC3: a window, by an algorithm that is not published."}
    - {name: dip, bits: 3, doc: "DIP: DCQCN with one context for each destination."}
  queues:
    - {name: buf_addr, at: 0, word: le64, as: hex, doc: "The rings, in the process's memory."}
    - {name: db_addr, at: 8, word: le64, as: hex, doc: The receive doorbell record.}
    - {name: log_sq_bb_count, at: 16, word: u8, key: sq_bb_count, means: 1 << log_sq_bb_count, unit: entries,
       doc: "The length of the send ring, as a power of two."}
    - {name: log_sq_stride, at: 17, word: u8, key: sq_stride_bytes, means: 1 << log_sq_stride, as: bytes,
       doc: "The size of a send entry, as a power of two."}
    - {name: sq_no_prefetch, at: 18, word: u8, doc: The device must not read send requests ahead of the doorbell.}
    - {name: sdb_addr, at: 24, word: le64, as: hex, doc: The send doorbell record.}
    - {name: create_flags, at: 40, word: le64, as: hex, doc: Options for the QP.}
    - {usual: buf_addr != 0 && (buf_addr & 0xfff) == 0 && buf_addr >> 48 == 0}
