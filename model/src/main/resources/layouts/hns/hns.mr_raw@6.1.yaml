id: hns.mr_raw@6.1
title: hns MR summary of Linux 6.1
doc: "What `rdma res show mr -r` gave in Linux 6.1: no context, but 9 values picked from one, each in 32 bits."
source: Linux 6.1, hns_roce_restrack.c
kind: context
size: 36
word: le32
import: [hns.common]
fields:
  - {name: st, at: 0, enum: mpt_state, doc: "Whether the key is usable. FREE is allocated but not registered, or invalidated."}
  - {name: pd, at: 4, doc: "The protection domain, which must be the QP's."}
  - {name: lkey, at: 8, as: hex, doc: "The key, which is both lkey and rkey."}
  - {name: len_l, at: 12, doc: The low 32 bits of the length.}
  - {name: len_h, at: 16, doc: The high 32 bits of the length.}
  - {name: pbl_size, at: 20, doc: How many pages it has.}
  - {name: pbl_hop_num, at: 24, doc: The levels in the region's page table.}
  - {name: pbl_ba_pg_sz, at: 28, means: 4096 << pbl_ba_pg_sz, as: bytes, doc: The page size of that page table.}
  - {name: pbl_buf_pg_sz, at: 32, means: 4096 << pbl_buf_pg_sz, as: bytes, doc: The page size of the region.}
  - {usual: st == VALID && pbl_hop_num < 4}
