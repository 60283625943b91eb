id: irdma.cqp.manage_av
title: "irdma command: manage address handle"
doc: >-
  Creates, changes or destroys the address that UD sends name by ahid. GEN3 widened avidx and pdindexhi, into bits
  that GEN2 leaves zero.
source: Linux 6.12, irdma uda.c, with GEN3's wider masks
kind: command
size: 64
word: le64
log_prefixes: ["WQE: MANAGE_AH WQE"]
ring: {owner: wqevalid}
import: [irdma.cqp.common]
fields:
  - {use: header}
  - {name: mac_addr, at: 0, bits: "63:16", as: mac, doc: This port's own MAC address. The destination's is in the ARP table.}
  - {name: vlantag, at: 8, bits: "15:0", doc: "The VLAN id, with the priority in the top three bits."}
  - {name: tc, at: 8, bits: "39:32", as: hex, doc: "The IP traffic class: DSCP and ECN."}
  - {name: pdindexlo, at: 8, bits: "63:48", doc: The low 16 bits of the protection domain.}
  - {name: pd_idx, means: pdindexhi << 16 | pdindexlo, doc: "The protection domain, which must be the sending QP's."}
  - {name: flowlabel, at: 16, bits: "19:0", as: hex, doc: The IPv6 flow label.}
  - {name: pdindexhi, at: 16, bits: "27:20", doc: "The upper bits of the protection domain: two on GEN2, eight on GEN3."}
  - {name: hoplimit, at: 16, bits: "39:32", doc: The IP time to live.}
  - {name: arpindex, at: 16, bits: "63:48", doc: The entry of the device's ARP table that holds the next hop's MAC address.}
  - {name: avidx, at: 24, bits: "23:0", doc: "The handle's number: 17 bits on GEN2, 24 on GEN3."}
  - {name: ipv4valid, at: 24, bits: 59, doc: "The addresses are IPv4, each in its word 3."}
  - {name: insertvlantag, at: 24, bits: 60, doc: Packets get the tag in vlantag.}
  - {name: doloopbackk, at: 24, bits: 62, doc: "The destination is this device, so turn packets round inside it."}
  - {name: dest_ip, bytes: 35..32, as: ip, when: ipv4valid, doc: The destination.}
  - {name: dest_ip, bytes: 47..32, as: ip, when: "!ipv4valid", doc: The destination.}
  - {name: dest, at: 32, use: address, doc: "The destination, as four host-order words."}
  - {name: src_ip, bytes: 51..48, as: ip, when: ipv4valid, doc: The source.}
  - {name: src_ip, bytes: 63..48, as: ip, when: "!ipv4valid", doc: The source.}
  - {name: src, at: 48, use: address, doc: "The source, as four host-order words."}
  - {check: opcode >= CREATE_ADDR_HANDLE && opcode <= DESTROY_ADDR_HANDLE,
     say: The opcode is that of another command.}
groups:
  address:
    - {name: addr3, at: 0, bits: "31:0", as: hex, doc: "An IPv4 address, or the last 32 bits of an IPv6 address."}
    - {name: addr2, at: 0, bits: "63:32", as: hex, doc: The third 32 bits of an IPv6 address.}
    - {name: addr1, at: 8, bits: "31:0", as: hex, doc: The second 32 bits of an IPv6 address.}
    - {name: addr0, at: 8, bits: "63:32", as: hex, doc: The first 32 bits of an IPv6 address.}
