id: mlx4.abi.create_srq_resp
title: "mlx4 ABI: create SRQ response"
doc: The kernel's answer to ibv_create_srq.
source: Linux 6.12, mlx4-abi.h
kind: abi
size: 8
word: le32
fields:
  - {name: srqn, at: 0, doc: The shared receive queue's number.}
