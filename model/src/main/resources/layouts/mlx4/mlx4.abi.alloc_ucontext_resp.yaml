id: mlx4.abi.alloc_ucontext_resp
title: "mlx4 ABI: context response, version 4"
doc: >-
  What the kernel tells a process that opens the device. Version 4 put dev_caps first, so every field of version 3
  moved.
source: Linux 6.12, mlx4-abi.h
kind: abi
size: 16
word: le32
import: [mlx4.abi.common]
fields:
  - name: dev_caps
    at: 0
    as: flags
    doc: What the provider must allow for.
    parts:
      - {name: large_cqe, bits: 0, doc: Completions are larger than 32 bytes; see cqe_size.}
  - {use: blueflame, at: 4}
  - {name: cqe_size, at: 12, as: bytes, doc: The size of a completion queue's slot.}
  - {usual: "cqe_size in (32, 64, 128, 256)"}
