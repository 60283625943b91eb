id: wire.ieth
title: Invalidate header
doc: In the last packet of a send with invalidate.
source: Linux 6.12, rxe_hdr.h
kind: packet
size: 4
word: be32
fields:
  - {name: ieth, at: 0, as: hex, doc: The key that the responder is to invalidate.}
