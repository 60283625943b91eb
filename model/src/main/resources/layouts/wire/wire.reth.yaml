id: wire.reth
title: RDMA header
doc: Names the remote memory in a read request and in the first packet of a write.
source: Linux 6.12, rxe_hdr.h
kind: packet
size: 16
word: be32
fields:
  - {name: va, at: 0, word: be64, as: hex, doc: The address in the responder's memory.}
  - {name: r_key, at: 8, as: hex, doc: The key of the region or window that must allow the access.}
  - {name: dmalen, at: 12, as: bytes, doc: The length of the whole message.}
