id: wire.immdt
title: Immediate data
doc: In the last packet of a send or write with immediate data.
source: Linux 6.12, rxe_hdr.h
kind: packet
size: 4
word: be32
fields:
  - {name: immdt, at: 0, as: hex, doc: Four bytes for the receiver's completion.}
