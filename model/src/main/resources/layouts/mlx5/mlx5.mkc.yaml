id: mlx5.mkc
title: mlx5 memory key context
doc: A memory region as ConnectX-4 and later keep it. `rdma res show mr -r` gives it inside a resource dump.
source: Linux 6.12, mlx5_ifc.h
kind: context
size: 64
word: be32
written_by: device
fields:
  - {name: free, at: 0, bits: 30, doc: "The key is not usable: it was invalidated, or is waiting to be registered."}
  - {name: access_mode_4_2, at: 0, bits: "28:26", doc: Bits 4:2 of the access mode.}
  - {name: relaxed_ordering_write, at: 0, bits: 18, doc: PCIe may reorder the device's writes to the region.}
  - {name: small_fence_on_rdma_read_response, at: 0, bits: 16, doc: Fence the responses to reads.}
  - {name: umr_en, at: 0, bits: 15, doc: The key may be changed by a work request.}
  - {name: a, at: 0, bits: 14, doc: Peers may use atomics on the region.}
  - {name: rw, at: 0, bits: 13, doc: Peers may write to it.}
  - {name: rr, at: 0, bits: 12, doc: Peers may read from it.}
  - {name: lw, at: 0, bits: 11, doc: "The local device may write to it, as receives and reads need."}
  - {name: lr, at: 0, bits: 10, doc: The local device may read from it.}
  - {name: access_mode_1_0, at: 0, bits: "9:8", doc: Bits 1:0 of the access mode.}
  - {name: ma_translation_mode, at: 0, bits: "5:4", doc: Whether addresses are translated through PCIe ATS.}
  - {name: qpn, at: 4, bits: "31:8", as: hex, doc: The only QP that may use the key; 0xffffff for any.}
  - {name: mkey_7_0, at: 4, bits: "7:0", as: hex,
     doc: The low byte of the lkey and rkey. A request with another low byte has a stale key.}
  - {name: length64, at: 12, bits: 31, doc: The region is the whole address space.}
  - {name: bsf_en, at: 12, bits: 30, doc: The region has a data signature.}
  - {name: sync_umr, at: 12, bits: 29, doc: Changes by work request are synchronous.}
  - {name: expected_sigerr_count, at: 12, bits: 26, doc: The parity of the signature errors seen.}
  - {name: en_rinval, at: 12, bits: 24, doc: A peer may invalidate the key.}
  - {name: pd, at: 12, bits: "23:0", doc: "The protection domain, which must be the QP's."}
  - {name: start_addr, at: 16, word: be64, as: hex, doc: The region's first address.}
  - {name: len, at: 24, word: be64, as: bytes, doc: Its length.}
  - {name: bsf_octword_size, at: 32, doc: "The size of its signature settings, in 16-byte units."}
  - {name: crossing_target_vhca_id, at: 48, bits: "31:16", doc: The function whose memory a crossing key reaches.}
  - {name: translations_octword_size, at: 52, doc: "The size of its page list, in 16-byte units."}
  - {name: relaxed_ordering_read, at: 56, bits: 6, doc: PCIe may reorder the device's reads of the region.}
  - {name: log_page_size, at: 56, bits: "5:0", means: 1 << log_page_size, as: bytes, doc: The size of its pages.}
  - {name: access_mode, means: access_mode_4_2 << 2 | access_mode_1_0, enum: {0: PA, 1: MTT, 2: KLMS, 3: KSM, 4: SW_ICM, 5: MEMIC, 6: CROSSING},
     doc: "How addresses are translated: not at all, by a page list, or through other keys."}
  - {name: end_addr, means: start_addr + len, as: address, doc: The first address beyond the region.}
  - {when: rw || a, check: lw,
     say: Remote writes and atomics also need local write access.}
  - {usual: qpn == 0xffffff}
