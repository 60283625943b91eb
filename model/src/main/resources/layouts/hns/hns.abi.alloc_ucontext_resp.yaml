id: hns.abi.alloc_ucontext_resp
title: "hns ABI: context response"
doc: What the kernel tells a process that opens the device.
source: Linux 6.12, hns-abi.h
kind: abi
size: 32
word: le32
import: [hns.abi.common]
fields:
  - {use: limits}
  - {name: congest_type, at: 24, word: u8, as: flags, parts: [{use: algorithms}],
     doc: The congestion control algorithms that a QP may choose from.}
