id: mlx4.abi.resize_cq
title: "mlx4 ABI: resize CQ"
doc: What the provider adds to ibv_resize_cq.
source: Linux 6.12, mlx4-abi.h
kind: abi
size: 8
word: le32
fields:
  - {name: buf_addr, at: 0, word: le64, as: hex, doc: "The new ring, in the process's memory."}
  - {usual: buf_addr >> 32 != 0 && (buf_addr & 0xfff) == 0 && buf_addr >> 47 == 0}
