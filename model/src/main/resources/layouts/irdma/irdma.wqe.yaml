id: irdma.wqe
title: irdma send queue entry, of any kind
doc: >-
  Any entry of an irdma send queue, read according to its opcode. No entry may cross a boundary of 8 quanta, so the
  driver fills the gap before one with NOPs.
source: Linux 6.12, irdma uk.c; atomics from rdma-core 65
kind: wqe
size: 32
max_size: 256
length: "32 * (inlinedataflag ? (inlinedatalen + 53) / 31 : (addfragcnt + 3) / 2)"
ring: {slot: 32, owner: valid}
import: [irdma.wqe.common]
fields:
  - {use: header}
  - {use: send, when: opcode >= RDMA_SEND && opcode <= RDMA_SEND_SOL_EVENT_INV}
  - {use: remote, when: "opcode in (RDMA_WRITE, RDMA_WRITE_SOL, RDMA_READ, RDMA_READ_LOC_INV)"}
  - {use: payload, when: "opcode <= RDMA_SEND_SOL_EVENT_INV || opcode in (RDMA_WRITE_SOL, RDMA_READ_LOC_INV)"}
  - {use: atomic, when: "opcode in (ATOMIC_FETCH_ADD, ATOMIC_COMPARE_SWAP_ADD)"}
  - {name: target_stag, at: 8, word: le64, bits: "31:0", as: hex, when: opcode == LOCAL_INVALIDATE, doc: The key to invalidate.}
  - when: opcode == BIND_MW
    word: le64
    fields:
      - {name: baseva_to_fbo, at: 0, as: hex, doc: Where the window starts.}
      - {name: mwstag, at: 8, bits: "31:0", as: hex, doc: The key that the window will have.}
      - {name: parentmrstag, at: 8, bits: "63:32", as: hex, doc: The region that it opens onto.}
      - {name: mwlen, at: 16, as: bytes, doc: Its length.}
      - {name: stagrights, at: 24, bits: "52:48", flags: {2: REMOTE_READ, 3: REMOTE_WRITE}, doc: What a peer may do through it.}
      - {name: vabasedto, at: 24, bits: 53, doc: "Addresses are the region's own, and do not count from the window's start."}
      - {name: memwindowtype, at: 24, bits: 54, doc: 1 for a window of type 1.}
      - {name: remote_atomics_en, at: 24, bits: 55, doc: "On GEN3: a peer may use atomics through it."}
