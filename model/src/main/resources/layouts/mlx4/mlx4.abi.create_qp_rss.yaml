id: mlx4.abi.create_qp_rss
title: "mlx4 ABI: create RSS QP"
doc: Asks for a QP that spreads incoming packets over a table of receive queues by a hash of their headers.
source: Linux 6.12, mlx4-abi.h
kind: abi
size: 64
word: le32
import: [mlx4.abi.common]
fields:
  - {use: hashing}
  - {name: rx_hash_key, at: 16, word: u8, count: 40, as: data, doc: The Toeplitz key.}
  - {name: comp_mask, at: 56, as: hex, doc: Flags for later extensions; must be 0.}
  - {check: comp_mask == 0,
     say: The driver refuses a request whose comp_mask is not 0.}
  - {check: rx_hash_function == 1,
     say: The driver refuses any hash function but Toeplitz.}
  - {check: (rx_hash_fields_mask & ~0x800000ff) == 0,
     say: The driver refuses a mask with bits that it does not know.}
  - {check: ((rx_hash_fields_mask ^ rx_hash_fields_mask >> 1) & 0x55) == 0,
     say: "The driver refuses a source without its destination, and the reverse."}
  - {check: (rx_hash_fields_mask & 0xf0) == 0 || (rx_hash_fields_mask & 0x0f) != 0,
     say: The driver refuses to hash ports without IP addresses.}
