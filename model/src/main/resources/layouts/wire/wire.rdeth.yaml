id: wire.rdeth
title: Reliable datagram header
doc: Follows the BTH on the reliable datagram service.
source: Linux 6.12, rxe_hdr.h
kind: packet
size: 4
word: be32
fields:
  - {name: eecnxt, at: 0, bits: "23:0", doc: The end-to-end context.}
