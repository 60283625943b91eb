id: efa.admin.get_stats_resp.rdma_write
title: "EFA response: RDMA write statistics"
doc: >-
  The answer to a request for RDMA_WRITE statistics. Every kind has the same size and none says which it is, so only
  the command can tell.
source: amzn-drivers EFA 3.1.0, efa_admin_cmds_defs.h
kind: response
size: 56
word: le32
ring: {slot: 64, owner: acq_common_desc.flags.phase}
import: [efa.admin.common]
fields:
  - {use: response}
  - name: u.rdma_write_stats
    at: 8
    word: le64
    doc: Counts since the device was reset.
    fields:
      - {name: write_wrs, at: 0, doc: Writes that this device completed.}
      - {name: write_bytes, at: 8, as: bytes, doc: Bytes that they carried.}
      - {name: write_wr_err, at: 16, doc: Writes that failed.}
      - {name: write_recv_bytes, at: 24, as: bytes, doc: Bytes that peers wrote here.}
