id: mlx4.abi.create_cq_resp
title: "mlx4 ABI: create CQ response"
doc: The kernel's answer to ibv_create_cq.
source: Linux 6.12, mlx4-abi.h
kind: abi
size: 8
word: le32
fields:
  - {name: cqn, at: 0, doc: "The CQ's number, as QP contexts and doorbells have it."}
