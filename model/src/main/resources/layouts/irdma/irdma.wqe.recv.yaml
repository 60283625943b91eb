id: irdma.wqe.recv
title: irdma receive request
doc: >-
  An entry of an irdma receive queue. Every entry of a queue has the size that rqwqesize in its QP's context gives,
  whatever it uses of it.
source: Linux 6.12, irdma uk.c
kind: wqe
size: 32
max_size: 256
length: "addfragcnt == 0 ? 32 : addfragcnt <= 2 ? 64 : addfragcnt <= 6 ? 128 : 256"
ring: {slot: 32, owner: valid}
import: [irdma.wqe.common]
fields:
  - {use: polarity}
  - {use: first_fragment}
  - {use: more_fragments}
  - {usual: "frag_valid[0] == valid && frag_len[0] != 0"}
