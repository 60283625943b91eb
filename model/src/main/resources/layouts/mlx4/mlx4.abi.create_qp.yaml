id: mlx4.abi.create_qp
title: "mlx4 ABI: create QP"
doc: What the provider adds to ibv_create_qp.
source: Linux 6.12, mlx4-abi.h
kind: abi
size: 24
word: le32
import: [mlx4.abi.common]
fields:
  - {use: buffers}
  - {name: log_sq_bb_count, at: 16, word: u8, key: sq_bb_count, means: 1 << log_sq_bb_count, unit: blocks,
     doc: "The size of the send ring, as a power of two."}
  - {name: log_sq_stride, at: 17, word: u8, key: sq_stride_bytes, means: 1 << log_sq_stride, as: bytes,
     doc: "The size of each block, as a power of two."}
  - {name: sq_no_prefetch, at: 18, word: u8, doc: The device must not read send requests ahead of the doorbell.}
  - {name: inl_recv_sz, at: 20, as: bytes, doc: A message up to this long is delivered in the receive entry itself.}
  - {usual: log_sq_stride >= 6 && log_sq_stride <= 10}
