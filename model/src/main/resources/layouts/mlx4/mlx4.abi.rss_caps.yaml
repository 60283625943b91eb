id: mlx4.abi.rss_caps
title: "mlx4 ABI: RSS capabilities"
doc: What the device can hash.
source: Linux 6.12, mlx4-abi.h
kind: abi
size: 16
word: le32
import: [mlx4.abi.common]
fields:
  - {use: hashing}
