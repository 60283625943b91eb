id: irdma.cqe.ext
title: irdma extended completion
doc: >-
  A completion with its second half, which holds immediate data and a datagram's source. It takes two slots of a GEN2
  queue; every slot of a GEN3 queue has room for it.
source: Linux 6.12, irdma uk.c
kind: cqe
size: 64
word: le64
ring: {owner: valid}
fields:
  - {use: irdma.cqe}
  - {name: immdatalow32, at: 32, bits: "31:0", as: hex, doc: "The sender's immediate data, with immvalid."}
  - {name: immdataup32, at: 32, bits: "63:32", as: hex, doc: "The upper half of 64-bit immediate data, which RoCE does not have."}
  - {name: udsmac, at: 48, bits: "47:0", as: mac, when: udsmacvalid, doc: The MAC address that the datagram came from.}
  - {name: udsmac, at: 48, bits: "47:0", as: hex, when: "!udsmacvalid", doc: Not filled in.}
  - {name: udvlan, at: 48, bits: "63:48", doc: "The datagram's VLAN tag, with udvlanvalid."}
  - {name: udvlanvalid, at: 56, bits: 60, doc: udvlan is filled in.}
  - {name: udsmacvalid, at: 56, bits: 61, doc: udsmac is filled in.}
  - {name: immvalid, at: 56, bits: 62, doc: The immediate data is filled in.}
  - name: ext
    at: 56
    fields:
      - {name: valid, at: 0, bits: 63,
         doc: The polarity of the second half. It differs from the first's if the ring wraps between them.}
