id: hns.abi.create_qp@openeuler
title: "hns ABI: create QP, openEuler"
doc: >-
  What openEuler's provider adds to ibv_create_qp. The algorithm is a bit here but an index upstream, at the same
  offset: 1 is DCQCN here and LDCP there.
source: openEuler's rdma-core, hns-abi.h
kind: abi
size: 56
word: le64
import: [hns.abi.common]
fields:
  - {use: queues}
  - name: comp_mask
    at: 32
    as: flags
    doc: Which optional fields are filled in.
    parts:
      - {name: create_flags, bits: 0, doc: create_flags is.}
      - {name: congest_type, bits: 1, doc: "congest_type_flags is. Without it, the device's default applies."}
  - {name: congest_type_flags, at: 48, as: flags, parts: [{use: algorithms}],
     doc: "The congestion control algorithm, as one bit."}
  - {name: congestion, means: congest_type_flags, enum: {1: DCQCN, 2: LDCP, 4: HC3, 8: DIP}, when: comp_mask.congest_type,
     doc: The algorithm asked for.}
  - {when: "!comp_mask.congest_type", check: congest_type_flags == 0,
     say: An algorithm is given but not enabled in comp_mask; this may be upstream's variant.}
