id: mlx4.abi.modify_wq
title: "mlx4 ABI: modify work queue"
doc: What the provider adds to ibv_modify_wq.
source: Linux 6.12, mlx4-abi.h
kind: abi
size: 8
word: le32
fields:
  - {name: comp_mask, at: 0, as: hex, doc: Flags for later extensions; must be 0.}
  - {check: comp_mask == 0,
     say: The driver refuses a request whose comp_mask is not 0.}
