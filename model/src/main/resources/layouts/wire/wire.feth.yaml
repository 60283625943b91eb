id: wire.feth
title: Flush header
doc: Follows the BTH of a flush request.
source: Linux 6.12, rxe_hdr.h
kind: packet
size: 4
word: be32
fields:
  - {name: sel, at: 0, bits: "5:4", doc: 0 flushes the range in the RETH and 1 the whole region.}
  - {name: plt, at: 0, bits: "3:0", as: hex, doc: Bit 0 asks for global visibility and bit 1 for persistence.}
