id: mlx4.abi.create_rwq_ind_tbl_resp
title: "mlx4 ABI: indirection table response"
doc: The kernel's answer to the creation of an RSS table.
source: Linux 6.12, mlx4-abi.h
kind: abi
size: 8
word: le32
fields:
  - {name: response_length, at: 0, as: bytes, doc: How much of this structure the kernel filled in.}
