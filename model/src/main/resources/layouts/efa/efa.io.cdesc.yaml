id: efa.io.cdesc
title: EFA completion, of either queue
doc: Any 32-byte slot of an EFA sub-queue, read according to the queue that it names.
source: amzn-drivers EFA 3.1.0, efa_io_defs.h
kind: cqe
size: 32
ring: {owner: common.flags.phase}
import: [efa.io.common]
fields:
  - {use: completion}
  - {use: efa.io.rx_cdesc_ex, without: common, when: common.flags.q_type == RECV_QUEUE}
