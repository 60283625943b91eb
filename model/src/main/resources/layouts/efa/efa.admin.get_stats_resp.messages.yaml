id: efa.admin.get_stats_resp.messages
title: "EFA response: message statistics"
doc: >-
  The answer to a request for MESSAGES statistics. Every kind has the same size and none says which it is, so only the
  command can tell.
source: amzn-drivers EFA 3.1.0, efa_admin_cmds_defs.h
kind: response
size: 56
word: le32
ring: {slot: 64, owner: acq_common_desc.flags.phase}
import: [efa.admin.common]
fields:
  - {use: response}
  - name: u.messages_stats
    at: 8
    word: le64
    doc: Counts since the device was reset.
    fields:
      - {name: send_bytes, at: 0, as: bytes, doc: Bytes of sends.}
      - {name: send_wrs, at: 8, doc: Sends.}
      - {name: recv_bytes, at: 16, as: bytes, doc: Bytes of receives.}
      - {name: recv_wrs, at: 24, doc: Receives.}
