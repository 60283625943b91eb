id: wire.xrceth
title: XRC header
doc: Follows the BTH of an XRC request.
source: Our reading of the XRC service; rxe has none
kind: packet
size: 4
word: be32
fields:
  - {name: xrcsrq, at: 0, bits: "23:0", as: hex, doc: The shared receive queue that takes the message.}
