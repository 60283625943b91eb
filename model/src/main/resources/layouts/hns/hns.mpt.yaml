id: hns.mpt
title: hns memory region
doc: A memory region or window as the device keeps it, and as `rdma res show mr -r` gives it.
source: Linux 6.12, hns_roce_hw_v2.h
kind: context
size: 64
word: le32
written_by: device
import: [hns.common]
fields:
  - {name: st, at: 0, bits: "1:0", enum: mpt_state,
     doc: "Whether the key is usable. FREE is allocated but not registered, or invalidated."}
  - {name: pbl_hop_num, at: 0, bits: "3:2", doc: The levels in the region's page table.}
  - {name: pbl_ba_pg_sz, at: 0, bits: "7:4", means: 4096 << pbl_ba_pg_sz, as: bytes, doc: The page size of that page table.}
  - {name: pd, at: 0, bits: "31:8", doc: "The protection domain, which must be the QP's."}
  - {name: ra_en, at: 4, bits: 0, doc: Set for a region that is registered by work request.}
  - {name: r_inv_en, at: 4, bits: 1, doc: A peer may invalidate the key.}
  - {name: l_inv_en, at: 4, bits: 2, doc: A local request may invalidate the key.}
  - {name: bind_en, at: 4, bits: 3, doc: Windows may be bound to the region.}
  - {name: atomic_en, at: 4, bits: 4, doc: Peers may use atomics on the region.}
  - {name: rr_en, at: 4, bits: 5, doc: Peers may read from it.}
  - {name: rw_en, at: 4, bits: 6, doc: Peers may write to it.}
  - {name: lw_en, at: 4, bits: 7, doc: "The local device may write to it, as receives and reads need."}
  - {name: mw_cnt, at: 4, bits: "31:8", doc: How many windows are bound to it.}
  - {name: fre, at: 8, bits: 0, doc: It may be registered by work request.}
  - {name: pa, at: 8, bits: 1, doc: "Addresses are bus addresses, and are not translated."}
  - {name: zbva, at: 8, bits: 2, doc: Addresses count from the start of the region.}
  - {name: share, at: 8, bits: 3}
  - {name: mr_mw, at: 8, bits: 4, enum: {0: MR, 1: MW}, doc: Whether this is a region or a window.}
  - {name: bpd, at: 8, bits: 5, doc: The protection domain is checked.}
  - {name: bqp, at: 8, bits: 6, doc: The window is tied to one QP.}
  - {name: inner_pa_vld, at: 8, bits: 7, doc: pa0 and pa1 are filled in.}
  - {name: mw_bind_qpn, at: 8, bits: "31:8", doc: The QP that the window is tied to.}
  - {name: bound_lkey, at: 12, as: hex, doc: The region that the window opens onto.}
  - {name: len_l, at: 16, as: hex, doc: The low bits of len.}
  - {name: len_h, at: 20, as: hex, doc: The high bits of len.}
  - {name: lkey, at: 24, as: hex, doc: "The key, which is both lkey and rkey."}
  - {name: va, at: 28, word: le64, as: hex, doc: The region's first address.}
  - {name: pbl_size, at: 36, doc: How many pages it has.}
  - {name: pbl_ba_l, at: 40, as: hex, doc: The low bits of pbl_ba.}
  - {name: pbl_ba_h, at: 44, bits: "28:0", as: hex, doc: The high bits of pbl_ba.}
  - {name: blk_mode, at: 44, bits: 29}
  - {name: pa0_l, at: 48, as: hex, doc: The low bits of pa0.}
  - {name: pa0_h, at: 52, bits: "25:0", as: hex, doc: The high bits of pa0.}
  - {name: bound_va, at: 52, bits: "31:26"}
  - {name: pa1_l, at: 56, as: hex, doc: The low bits of pa1.}
  - {name: pa1_h, at: 60, bits: "25:0", as: hex, doc: The high bits of pa1.}
  - {name: persist_en, at: 60, bits: 26, doc: The memory is persistent.}
  - {name: pbl_buf_pg_sz, at: 60, bits: "31:28", means: 4096 << pbl_buf_pg_sz, as: bytes, doc: The page size of the region.}
  - {name: len, means: len_h << 32 | len_l, as: bytes, doc: The region's length.}
  - {name: pbl_ba, means: (pbl_ba_h << 32 | pbl_ba_l) << 3, as: address, doc: The bus address of its page table.}
  - {name: pa0, means: (pa0_h << 32 | pa0_l) << 6, as: address, doc: The bus address of its first page.}
  - {name: pa1, means: (pa1_h << 32 | pa1_l) << 6, as: address, doc: The bus address of its second page.}
  - {when: rw_en || atomic_en, check: lw_en,
     say: Remote writes and atomics also need local write access.}
  - {usual: st == VALID && lkey != 0 && len_l != 0}
