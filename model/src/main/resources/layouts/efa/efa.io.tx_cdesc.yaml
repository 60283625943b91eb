id: efa.io.tx_cdesc
title: EFA send completion
doc: >-
  The completion of a send, read or write. In a ring it takes a whole slot of 16 or 32 bytes. On SRD, completions need
  not come in the order of posting.
source: amzn-drivers EFA 3.1.0, efa_io_defs.h
kind: cqe
size: 8
ring: {slot: 16, owner: common.flags.phase}
import: [efa.io.common]
fields:
  - {use: completion}
  - {usual: common.flags.q_type == SEND_QUEUE}
