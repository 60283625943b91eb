id: efa.admin.get_stats_resp.basic
title: "EFA response: basic statistics"
doc: >-
  The answer to a request for BASIC statistics. Every kind has the same size and none says which it is, so only the
  command can tell.
source: amzn-drivers EFA 3.1.0, efa_admin_cmds_defs.h
kind: response
size: 56
word: le32
ring: {slot: 64, owner: acq_common_desc.flags.phase}
import: [efa.admin.common]
fields:
  - {use: response}
  - name: u.basic_stats
    at: 8
    word: le64
    doc: Counts since the device was reset.
    fields:
      - {name: tx_bytes, at: 0, as: bytes, doc: Bytes sent.}
      - {name: tx_pkts, at: 8, doc: Packets sent.}
      - {name: rx_bytes, at: 16, as: bytes, doc: Bytes received.}
      - {name: rx_pkts, at: 24, doc: Packets received.}
      - {name: rx_drops, at: 32, doc: Packets that arrived and were dropped.}
      - {name: qkey_viol, at: 40, doc: Packets dropped for a wrong Q_Key. Linux 6.12 does not have it.}
