id: mlx4.abi.uverbs_ex_query_device_resp
title: "mlx4 ABI: query device response"
doc: What the kernel adds to ibv_query_device_ex.
source: Linux 6.12, mlx4-abi.h
kind: abi
size: 48
word: le32
fields:
  - name: comp_mask
    at: 0
    as: flags
    doc: Which optional fields are filled in.
    parts:
      - {name: core_clock_offset, bits: 0, doc: hca_core_clock_offset is.}
  - {name: response_length, at: 4, as: bytes, doc: How much of this structure the kernel filled in.}
  - {name: hca_core_clock_offset, at: 8, word: le64, as: hex, doc: Where the device's clock is in its mapped page.}
  - {name: max_inl_recv_sz, at: 16, as: bytes, doc: The longest message that can be delivered in a receive entry.}
  - {name: rss_caps, at: 24, use: mlx4.abi.rss_caps, doc: What the device can hash.}
  - {name: tso_caps, at: 40, use: mlx4.abi.tso_caps, doc: What the device can segment.}
