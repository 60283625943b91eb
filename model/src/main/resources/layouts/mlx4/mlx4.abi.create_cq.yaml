id: mlx4.abi.create_cq
title: "mlx4 ABI: create CQ"
doc: What the provider adds to ibv_create_cq.
source: Linux 6.12, mlx4-abi.h
kind: abi
size: 16
word: le32
import: [mlx4.abi.common]
fields:
  - {use: buffers}
