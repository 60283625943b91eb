id: mlx4.abi.alloc_ucontext_resp_v3
title: "mlx4 ABI: context response, version 3"
doc: What the kernel tells a process that opens a device with no capabilities to report.
source: Linux 6.12, mlx4-abi.h
kind: abi
size: 8
word: le32
import: [mlx4.abi.common]
fields:
  - {use: blueflame}
