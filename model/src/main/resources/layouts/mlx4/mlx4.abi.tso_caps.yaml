id: mlx4.abi.tso_caps
title: "mlx4 ABI: TSO capabilities"
doc: What the device can segment.
source: Linux 6.12, mlx4-abi.h
kind: abi
size: 8
word: le32
fields:
  - {name: max_tso, at: 0, as: bytes, doc: The longest TCP payload that one request may have.}
  - {name: supported_qpts, at: 4, flags: {2: RC, 3: UC, 4: UD, 8: RAW_PACKET}, doc: The kinds of QP that can segment.}
  - {usual: supported_qpts == 0x100}
