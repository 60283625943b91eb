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
