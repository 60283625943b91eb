id: wire.atomiceth
title: Atomic header
doc: The remote word and the operands of an atomic request.
source: Linux 6.12, rxe_hdr.h
kind: packet
size: 28
word: be32
fields:
  - {name: va, at: 0, word: be64, as: hex, doc: The address in the responder's memory.}
  - {name: r_key, at: 8, as: hex, doc: The key of the region or window that must allow the access.}
  - {name: swapdt, at: 12, word: be64, as: hex, doc: "The value to store, or to add."}
  - {name: cmpdt, at: 20, word: be64, as: hex, doc: The value to compare with.}
