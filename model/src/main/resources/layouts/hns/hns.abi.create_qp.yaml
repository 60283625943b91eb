id: hns.abi.create_qp
title: "hns ABI: create QP"
doc: >-
  What the provider adds to ibv_create_qp. The algorithm is an index here but a bit in openEuler's variant, at the
  same offset: 1 is LDCP here and DCQCN there.
source: Linux 6.12, hns-abi.h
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
      - {name: congest_type, bits: 0, doc: "cong_type_flags is. Without it, the device's default applies."}
  - {name: cong_type_flags, at: 48, doc: "The congestion control algorithm, as an index."}
  - {name: congestion, means: cong_type_flags, enum: {0: DCQCN, 1: LDCP, 2: HC3, 3: DIP}, when: comp_mask.congest_type,
     doc: The algorithm asked for.}
  - {check: comp_mask <= 1,
     say: comp_mask has a bit that upstream does not define; this may be openEuler's variant.}
