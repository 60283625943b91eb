id: mlx4.abi.common
title: What mlx4's user ABI structures share
source: Linux 6.12, mlx4-abi.h
word: le64
groups:
  buffers:
    - {name: buf_addr, at: 0, as: hex, doc: "The ring, in the process's memory."}
    - {name: db_addr, at: 8, as: hex, doc: "The doorbell record, in the process's memory."}
    - {usual: buf_addr != 0 && (buf_addr & 0xfff) == 0 && buf_addr >> 47 == 0 && db_addr != 0 && db_addr >> 47 == 0}
  hashing:
    - name: rx_hash_fields_mask
      at: 0
      as: flags
      doc: The parts of a packet that are hashed. mlx4 takes source and destination only in pairs.
      parts:
        - {name: src_ipv4, bits: 0, doc: The IPv4 source address.}
        - {name: dst_ipv4, bits: 1, doc: The IPv4 destination address.}
        - {name: src_ipv6, bits: 2, doc: The IPv6 source address.}
        - {name: dst_ipv6, bits: 3, doc: The IPv6 destination address.}
        - {name: src_port_tcp, bits: 4, doc: The TCP source port.}
        - {name: dst_port_tcp, bits: 5, doc: The TCP destination port.}
        - {name: src_port_udp, bits: 6, doc: The UDP source port.}
        - {name: dst_port_udp, bits: 7, doc: The UDP destination port.}
        - {name: inner, bits: 31, doc: Hash the packet inside a VXLAN tunnel rather than the tunnel's own headers.}
    - name: rx_hash_function
      at: 8
      word: u8
      as: flags
      doc: The hash function.
      parts:
        - {name: toeplitz, bits: 0, doc: "Toeplitz, the only one on offer."}
    - {usual: rx_hash_function == 1}
  blueflame:
    - {name: qp_tab_size, at: 0, word: le32, doc: How many QPs the device has.}
    - {name: bf_reg_size, at: 4, word: le16, as: bytes,
       doc: "The size of a BlueFlame register, through which a small request is written straight to the device; 0 if there
         are none."}
    - {name: bf_regs_per_page, at: 6, word: le16, doc: How many such registers a page holds.}
    - {usual: bf_reg_size * bf_regs_per_page == 4096}
