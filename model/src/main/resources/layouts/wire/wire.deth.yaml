id: wire.deth
title: Datagram header
doc: Follows the BTH of a datagram.
source: Linux 6.12, rxe_hdr.h
kind: packet
size: 8
word: be32
fields:
  - {name: q_key, at: 0, as: hex, doc: "Must equal the receiving QP's key, or the packet is dropped."}
  - {name: srcqp, at: 4, bits: "23:0", as: hex, doc: The sending QP.}
