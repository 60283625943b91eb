id: mlx4.abi.create_srq
title: "mlx4 ABI: create SRQ"
doc: What the provider adds to ibv_create_srq.
source: Linux 6.12, mlx4-abi.h
kind: abi
size: 16
word: le32
import: [mlx4.abi.common]
fields:
  - {use: buffers}
