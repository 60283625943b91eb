id: efa.admin.get_stats_resp.network
title: "EFA response: network statistics"
doc: >-
  The answer to a request for NETWORK statistics. Every kind has the same size and none says which it is, so only the
  command can tell.
source: amzn-drivers EFA 3.1.0, efa_admin_cmds_defs.h
kind: response
size: 56
word: le32
ring: {slot: 64, owner: acq_common_desc.flags.phase}
import: [efa.admin.common]
fields:
  - {use: response}
  - name: u.network_stats
    at: 8
    word: le64
    doc: Counts since the device was reset.
    fields:
      - {name: retrans_bytes, at: 0, as: bytes, doc: Bytes sent again.}
      - {name: retrans_pkts, at: 8, doc: Packets sent again.}
      - {name: retrans_timeout_events, at: 16, doc: Times that a retransmission timer ran out.}
      - {name: unresponsive_remote_events, at: 24, doc: Times that a peer stopped answering.}
      - {name: impaired_remote_conn_events, at: 32, doc: Times that the way to a peer was found impaired.}
