id: wire.atomicacketh
title: Atomic acknowledgement header
doc: Follows the AETH in the answer to an atomic request.
source: Linux 6.12, rxe_hdr.h
kind: packet
size: 8
word: be32
fields:
  - {name: origremdt, at: 0, word: be64, as: hex, doc: What the remote word held before.}
