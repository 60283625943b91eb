id: hns.cqc
title: hns CQ context
doc: A completion queue as the device keeps it, and as `rdma res show cq -r` gives it.
source: Linux 6.12, hns_roce_hw_v2.h
kind: context
size: 64
word: le32
written_by: device
import: [hns.common]
fields:
  - {name: cq_st, at: 0, bits: "1:0", enum: cq_state, doc: Whether the CQ is in use.}
  - {name: poll, at: 0, bits: 2}
  - {name: se, at: 0, bits: 3}
  - {name: over_ignore, at: 0, bits: 4, doc: Ignore overruns.}
  - {name: arm_st, at: 0, bits: "7:6", enum: arm_state,
     doc: "Whether the next completion, or the next solicited one, will raise an event."}
  - {name: shift, at: 0, bits: "12:8", key: depth, means: 1 << shift, unit: entries, doc: The length of the ring.}
  - {name: cmd_sn, at: 0, bits: "14:13", doc: The sequence number of the latest arming.}
  - {name: ceqn, at: 0, bits: "23:15", doc: "The event queue for notifications, and so the interrupt."}
  - {name: cqn, at: 4, bits: "23:0", doc: The CQ's number.}
  - {name: poe_en, at: 4, bits: 24}
  - {name: poe_num, at: 4, bits: "26:25"}
  - {name: cqe_size, at: 4, bits: "28:27", enum: {0: 32, 1: 64}, unit: B, doc: The size of a slot.}
  - {name: cq_cnt_mode, at: 4, bits: 29}
  - {name: stash, at: 4, bits: 31, doc: Write completions straight into the processor's cache.}
  - {name: cqe_cur_blk_addr_l, at: 8, as: hex, doc: The low bits of cqe_cur_blk_addr.}
  - {name: cqe_cur_blk_addr_h, at: 12, bits: "19:0", as: hex, doc: The high bits of cqe_cur_blk_addr.}
  - {name: poe_qid, at: 12, bits: "29:20"}
  - {name: cqe_hop_num, at: 12, bits: "31:30", doc: The levels in the ring's page table.}
  - {name: cqe_nex_blk_addr_l, at: 16, as: hex, doc: The low bits of cqe_nex_blk_addr.}
  - {name: cqe_nex_blk_addr_h, at: 20, bits: "19:0", as: hex, doc: The high bits of cqe_nex_blk_addr.}
  - {name: cqe_bar_pg_sz, at: 20, bits: "27:24", means: 4096 << cqe_bar_pg_sz, as: bytes,
     doc: The page size of the ring's page table.}
  - {name: cqe_buf_pg_sz, at: 20, bits: "31:28", means: 4096 << cqe_buf_pg_sz, as: bytes, doc: The page size of the ring.}
  - {name: cq_producer_idx, at: 24, bits: "23:0", doc: How many completions the device has written.}
  - {name: cq_consumer_idx, at: 28, bits: "23:0", doc: How many completions software had polled when the device last looked.}
  - {name: cqe_ba_l, at: 32, as: hex, doc: The low bits of cqe_ba.}
  - {name: cqe_ba_h, at: 36, bits: "28:0", as: hex, doc: The high bits of cqe_ba.}
  - {name: poe_qid_h_0, at: 36, bits: "31:29"}
  - {name: db_record_en, at: 40, bits: 0, doc: The consumer's count is a record in memory.}
  - {name: cqe_db_record_addr_l, at: 40, bits: "31:1", as: hex, doc: The low bits of cqe_db_record_addr.}
  - {name: cqe_db_record_addr_h, at: 44, as: hex, doc: The high bits of cqe_db_record_addr.}
  - {name: cqe_cnt, at: 48, bits: "23:0", doc: The completions since the latest event.}
  - {name: cq_max_cnt, at: 52, bits: "15:0", doc: How many completions an event may be held back for.}
  - {name: cq_period, at: 52, bits: "31:16", doc: How long an event may be held back.}
  - {name: cqe_report_timer, at: 56, bits: "23:0", doc: The running timer for that.}
  - {name: wr_cqe_idx, at: 56, bits: "31:24"}
  - {name: se_cqe_idx, at: 60, bits: "23:0", doc: The latest solicited completion.}
  - {name: poe_qid_h_1, at: 60, bits: 31}
  - {name: cqe_cur_blk_addr, means: (cqe_cur_blk_addr_h << 32 | cqe_cur_blk_addr_l) << 12, as: address,
     doc: The page of the ring in use.}
  - {name: cqe_nex_blk_addr, means: (cqe_nex_blk_addr_h << 32 | cqe_nex_blk_addr_l) << 12, as: address,
     doc: The next page of the ring.}
  - {name: cqe_ba, means: (cqe_ba_h << 32 | cqe_ba_l) << 3, as: address, doc: The bus address of the ring's page table.}
  - {name: cqe_db_record_addr, means: (cqe_db_record_addr_h << 31 | cqe_db_record_addr_l) << 1, as: address,
     doc: The bus address of the doorbell record.}
  - {name: unpolled, means: cq_producer_idx - cq_consumer_idx & 0xffffff, unit: entries,
     doc: At most this many completions are waiting.}
  - {usual: cq_st == VALID && shift >= 6}
