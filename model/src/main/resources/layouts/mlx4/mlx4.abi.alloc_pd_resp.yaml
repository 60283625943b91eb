id: mlx4.abi.alloc_pd_resp
title: "mlx4 ABI: protection domain response"
doc: The kernel's answer to ibv_alloc_pd.
source: Linux 6.12, mlx4-abi.h
kind: abi
size: 8
word: le32
fields:
  - {name: pdn, at: 0, doc: "The protection domain's number, as QP contexts have it."}
