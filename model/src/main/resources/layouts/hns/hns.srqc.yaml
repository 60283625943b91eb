id: hns.srqc
title: hns SRQ context
doc: A shared receive queue as the device keeps it, and as `rdma res show srq -r` gives it.
source: Linux 6.12, hns_roce_hw_v2.h
kind: context
size: 64
word: le32
written_by: device
fields:
  - {name: srq_st, at: 0, bits: "1:0", doc: 1 while the queue is in use.}
  - {name: wqe_hop_num, at: 0, bits: "3:2", doc: The levels in the page table of the entries.}
  - {name: shift, at: 0, bits: "7:4", key: depth, means: 1 << shift, unit: entries, doc: The length of the queue.}
  - {name: srqn, at: 0, bits: "31:8", doc: The queue's number.}
  - {name: limit_wl, at: 4, bits: "15:0", doc: An event is raised when fewer receives than this are left; 0 for never.}
  - {name: xrcd, at: 8, bits: "23:0", doc: The XRC domain.}
  - {name: producer_idx, at: 12, bits: "15:0", doc: How many receives have been posted.}
  - {name: consumer_idx, at: 12, bits: "31:16", doc: How many receives the device has consumed.}
  - {name: wqe_bt_ba_l, at: 16, as: hex, doc: The low bits of wqe_bt_ba.}
  - {name: wqe_bt_ba_h, at: 20, bits: "28:0", as: hex, doc: The high bits of wqe_bt_ba.}
  - {name: srq_type, at: 20, bits: 31, enum: {0: BASIC, 1: XRC}, doc: The kind of queue.}
  - {name: pd, at: 24, bits: "23:0", doc: The protection domain.}
  - {name: rqws, at: 24, bits: "27:24", means: 1 << rqws, unit: buffers, doc: The most buffers in a receive.}
  - {name: idx_bt_ba_l, at: 28, as: hex, doc: The low bits of idx_bt_ba.}
  - {name: idx_bt_ba_h, at: 32, bits: "28:0", as: hex, doc: The high bits of idx_bt_ba.}
  - {name: idx_cur_blk_addr_l, at: 36, as: hex, doc: The low bits of idx_cur_blk_addr.}
  - {name: idx_cur_blk_addr_h, at: 40, bits: "19:0", as: hex, doc: The high bits of idx_cur_blk_addr.}
  - {name: idx_hop_num, at: 40, bits: "23:22", doc: The levels in the page table of the ring of indices.}
  - {name: idx_ba_pg_sz, at: 40, bits: "27:24", means: 4096 << idx_ba_pg_sz, as: bytes, doc: The page size of that page table.}
  - {name: idx_buf_pg_sz, at: 40, bits: "31:28", means: 4096 << idx_buf_pg_sz, as: bytes,
     doc: The page size of the ring of indices.}
  - {name: idx_nxt_blk_addr_l, at: 44, as: hex, doc: The low bits of idx_nxt_blk_addr.}
  - {name: idx_nxt_blk_addr_h, at: 48, bits: "19:0", as: hex, doc: The high bits of idx_nxt_blk_addr.}
  - {name: xrc_cqn, at: 52, bits: "23:0", doc: The CQ of an XRC queue.}
  - {name: wqe_ba_pg_sz, at: 52, bits: "27:24", means: 4096 << wqe_ba_pg_sz, as: bytes,
     doc: The page size of the entries' page table.}
  - {name: wqe_buf_pg_sz, at: 52, bits: "31:28", means: 4096 << wqe_buf_pg_sz, as: bytes, doc: The page size of the entries.}
  - {name: db_record_en, at: 56, bits: 0, doc: The doorbell is a record in memory.}
  - {name: db_record_addr_l, at: 56, bits: "31:1", as: hex, doc: The low bits of db_record_addr.}
  - {name: db_record_addr_h, at: 60, as: hex, doc: The high bits of db_record_addr.}
  - {name: wqe_bt_ba, means: (wqe_bt_ba_h << 32 | wqe_bt_ba_l) << 3, as: address,
     doc: The bus address of the entries' page table.}
  - {name: idx_bt_ba, means: (idx_bt_ba_h << 32 | idx_bt_ba_l) << 3, as: address,
     doc: The bus address of the page table of the ring of indices.}
  - {name: idx_cur_blk_addr, means: (idx_cur_blk_addr_h << 32 | idx_cur_blk_addr_l) << 12, as: address,
     doc: The page of indices in use.}
  - {name: idx_nxt_blk_addr, means: (idx_nxt_blk_addr_h << 32 | idx_nxt_blk_addr_l) << 12, as: address,
     doc: The next page of indices.}
  - {name: db_record_addr, means: (db_record_addr_h << 31 | db_record_addr_l) << 1, as: address,
     doc: The bus address of the doorbell record.}
  - {name: posted, means: producer_idx - consumer_idx & 0xffff, unit: entries, doc: The receives that are left.}
  - {usual: srq_st == 1 && shift != 0 && idx_cur_blk_addr_l != 0}
