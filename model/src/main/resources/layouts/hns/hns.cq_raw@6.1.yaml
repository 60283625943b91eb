id: hns.cq_raw@6.1
title: hns CQ summary of Linux 6.1
doc: "What `rdma res show cq -r` gave in Linux 6.1: no context, but 15 values picked from one, each in 32 bits."
source: Linux 6.1, hns_roce_restrack.c
kind: context
size: 60
word: le32
import: [hns.common]
fields:
  - {name: cq_st, at: 0, enum: cq_state, doc: Whether the CQ is in use.}
  - {name: shift, at: 4, key: depth, means: 1 << shift, unit: entries, doc: The length of the ring.}
  - {name: cqe_size, at: 8, enum: {0: 32, 1: 64}, unit: B, doc: The size of a slot.}
  - {name: cqe_cnt, at: 12, doc: The completions since the latest event.}
  - {name: cq_producer_idx, at: 16, doc: How many completions the device has written.}
  - {name: cq_consumer_idx, at: 20, doc: How many completions software had polled when the device last looked.}
  - {name: db_record_en, at: 24, doc: The consumer's count is a record in memory.}
  - {name: arm_st, at: 28, enum: arm_state, doc: "Whether the next completion, or the next solicited one, will raise an event."}
  - {name: cmd_sn, at: 32, doc: The sequence number of the latest arming.}
  - {name: ceqn, at: 36, doc: "The event queue for notifications, and so the interrupt."}
  - {name: cq_max_cnt, at: 40, doc: How many completions an event may be held back for.}
  - {name: cq_period, at: 44, doc: How long an event may be held back.}
  - {name: cqe_hop_num, at: 48, doc: The levels in the ring's page table.}
  - {name: cqe_bar_pg_sz, at: 52, means: 4096 << cqe_bar_pg_sz, as: bytes, doc: The page size of the ring's page table.}
  - {name: cqe_buf_pg_sz, at: 56, means: 4096 << cqe_buf_pg_sz, as: bytes, doc: The page size of the ring.}
  - {usual: cq_st == VALID && shift < 32}
