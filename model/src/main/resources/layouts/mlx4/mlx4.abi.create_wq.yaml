id: mlx4.abi.create_wq
title: "mlx4 ABI: create work queue"
doc: What the provider adds to ibv_create_wq, for a receive queue that an RSS table can name.
source: Linux 6.12, mlx4-abi.h
kind: abi
size: 24
word: le32
import: [mlx4.abi.common]
fields:
  - {use: buffers}
  - {name: log_range_size, at: 16, word: u8, key: range_size, means: 1 << log_range_size, unit: queues,
     doc: "How many neighbouring queue numbers to reserve, as a power of two; an RSS table needs them consecutive."}
  - {name: comp_mask, at: 20, as: hex, doc: Flags for later extensions; must be 0.}
  - {check: comp_mask == 0,
     say: The driver refuses a request whose comp_mask is not 0.}
