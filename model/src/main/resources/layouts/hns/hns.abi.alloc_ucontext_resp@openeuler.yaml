id: hns.abi.alloc_ucontext_resp@openeuler
title: "hns ABI: context response, openEuler"
doc: What openEuler's kernel tells a process that opens the device. congest_type is a byte later than upstream's.
source: openEuler's rdma-core, hns-abi.h
kind: abi
size: 48
word: le32
import: [hns.abi.common]
fields:
  - {use: limits}
  - {name: mac_type, at: 24, word: u8, doc: The kind of link.}
  - {name: congest_type, at: 25, word: u8, as: flags, parts: [{use: algorithms}],
     doc: The congestion control algorithms that a QP may choose from.}
  - {name: dca_qps, at: 32, doc: How many QPs may have their memory attached on demand.}
  - {name: dca_mmap_size, at: 36, as: bytes, doc: The size of the shared page that tracks them.}
  - {name: dca_mmap_key, at: 40, word: le64, as: hex, doc: The offset at which to map it.}
