id: rxe.queue_buf
title: rxe ring header
doc: >-
  The 384 bytes before the slots of every rxe ring. The process and the kernel both map it, and each writes one index.
source: Linux 6.12, rdma_user_rxe.h
kind: context
size: 384
word: le32
fields:
  - {name: log2_elem_size, at: 0, key: elem_bytes, means: 1 << log2_elem_size, as: bytes,
     doc: "The size of a slot, as a power of two."}
  - {name: index_mask, at: 4, key: capacity, means: index_mask, unit: entries,
     doc: "One less than the number of slots, and so what the ring can hold: one slot always stays empty."}
  - {name: producer_index, at: 128, doc: The slot that will be written next.}
  - {name: consumer_index, at: 256, doc: The slot that will be read next. The ring is empty when the two indices are equal.}
  - {name: count, means: (producer_index - consumer_index) & index_mask, unit: entries, doc: How many slots are in use.}
  - {check: (index_mask & index_mask + 1) == 0,
     say: The number of slots must be a power of two.}
  - {check: producer_index <= index_mask && consumer_index <= index_mask,
     say: An index lies beyond the last slot.}
  - {usual: log2_elem_size >= 6 && log2_elem_size <= 10}
