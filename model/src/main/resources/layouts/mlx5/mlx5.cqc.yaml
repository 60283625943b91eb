id: mlx5.cqc
title: mlx5 CQ context
doc: A completion queue as ConnectX-4 and later keep it. `rdma res show cq -r` gives it inside a resource dump.
source: Linux 6.12, mlx5_ifc.h
kind: context
size: 64
word: be32
written_by: device
fields:
  - {name: status, at: 0, bits: "31:28", enum: {0: OK, 9: CQ_OVERFLOW, 10: CQ_WRITE_FAIL}, doc: Whether the CQ has failed.}
  - {name: dbr_umem_valid, at: 0, bits: 25, doc: dbr_addr is an offset into registered memory.}
  - {name: apu_cq, at: 0, bits: 24, doc: The CQ belongs to the device's own processors.}
  - {name: cqe_sz, at: 0, bits: "23:21", means: "cqe_sz ? 128 : 64", as: bytes, doc: The size of a slot.}
  - {name: cc, at: 0, bits: 20, doc: Every completion is written to the first slot.}
  - {name: scqe_break_moderation_en, at: 0, bits: 18, doc: A solicited completion ends interrupt moderation at once.}
  - {name: oi, at: 0, bits: 17, doc: "Ignore overruns, and write over completions that were never polled."}
  - {name: cq_period_mode, at: 0, bits: "16:15", enum: {0: START_FROM_EQE, 1: START_FROM_CQE},
     doc: When the moderation timer starts.}
  - {name: cqe_comp_en, at: 0, bits: 14, doc: Completions may be compressed.}
  - {name: mini_cqe_res_format, at: 0, bits: "13:12", doc: What a compressed completion keeps.}
  - {name: st, at: 0, bits: "11:8", enum: {6: SOLICITED_NOTIFICATION_REQUEST_ARMED, 9: NOTIFICATION_REQUEST_ARMED, 10: FIRED},
     doc: Whether the next completion will raise an event.}
  - {name: cqe_compression_layout, at: 0, bits: "1:0", doc: The form of compressed completions.}
  - {name: page_offset, at: 8, bits: "11:6", doc: "Where the ring starts in its first page, in 64ths of a page."}
  - {name: log_cq_size, at: 12, bits: "28:24", means: 1 << log_cq_size, unit: entries, doc: The length of the ring.}
  - {name: uar_page, at: 12, bits: "23:0", doc: The doorbell page that may arm this CQ.}
  - {name: cq_period, at: 16, bits: "27:16", as: microseconds, doc: How long an event may be held back.}
  - {name: cq_max_count, at: 16, bits: "15:0", doc: How many completions an event may be held back for.}
  - {name: c_eqn_or_apu_element, at: 20, doc: "The event queue for notifications, and so the interrupt."}
  - {name: log_page_size, at: 24, bits: "28:24", means: 4096 << log_page_size, as: bytes, doc: The page size of the ring.}
  - {name: last_notified_index, at: 32, bits: "23:0", doc: The producer's count at the latest event.}
  - {name: last_solicit_index, at: 36, bits: "23:0", doc: The producer's count at the latest solicited completion.}
  - {name: consumer_counter, at: 40, bits: "23:0", doc: How many completions software had polled when the device last looked.}
  - {name: producer_counter, at: 44, bits: "23:0", doc: How many completions the device has written.}
  - {name: dbr_addr, at: 56, word: be64, as: hex, doc: "The address of the doorbell record, which holds the consumer's count."}
  - {name: unpolled, means: producer_counter - consumer_counter & 0xffffff, unit: entries,
     doc: At most this many completions are waiting.}
  - {check: status != CQ_OVERFLOW,
     say: "The CQ has overrun: completions were not polled fast enough, or it is too small."}
  - {check: status != CQ_WRITE_FAIL,
     say: The device could not write to the CQ's memory.}
  - {usual: log_cq_size != 0 && dbr_addr != 0 && uar_page != 0}
