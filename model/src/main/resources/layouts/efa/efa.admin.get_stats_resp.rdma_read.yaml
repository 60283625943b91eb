id: efa.admin.get_stats_resp.rdma_read
title: "EFA response: RDMA read statistics"
doc: >-
  The answer to a request for RDMA_READ statistics. Every kind has the same size and none says which it is, so only
  the command can tell.
source: amzn-drivers EFA 3.1.0, efa_admin_cmds_defs.h
kind: response
size: 56
word: le32
ring: {slot: 64, owner: acq_common_desc.flags.phase}
import: [efa.admin.common]
fields:
  - {use: response}
  - name: u.rdma_read_stats
    at: 8
    word: le64
    doc: Counts since the device was reset.
    fields:
      - {name: read_wrs, at: 0, doc: Reads that this device completed.}
      - {name: read_bytes, at: 8, as: bytes, doc: Bytes that they brought.}
      - {name: read_wr_err, at: 16, doc: Reads that failed.}
      - {name: read_resp_bytes, at: 24, as: bytes, doc: Bytes sent in answer to peers' reads.}
