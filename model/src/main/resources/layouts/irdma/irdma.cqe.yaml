id: irdma.cqe
title: irdma completion
doc: >-
  A slot of an irdma completion queue. It names its request by position in the ring, not by wr_id. After a failure the
  device writes one entry for each queue, which the driver replays for every request still in it.
source: Linux 6.12, irdma uk.c; srq and the atomic opcodes from 6.18
kind: cqe
size: 32
word: le64
ring: {owner: valid}
import: [irdma.common]
fields:
  - {name: payldlen, at: 0, bits: "31:0", as: bytes, doc: "For a receive, how much arrived."}
  - {name: tcpseqnumrtt, at: 0, bits: "63:32",
     doc: "The TCP sequence number or the PSN, or the round-trip time if the request asked for it."}
  - {name: qpctx, at: 8, as: hex, doc: "The driver's pointer for the QP: qpcompctx in its context."}
  - {name: invstag, at: 16, bits: "31:0", as: hex, doc: "On a connected QP with stag set, the key that the sender invalidated."}
  - {name: udsrcqpn, at: 16, bits: "31:0", doc: "The same bits on a UD QP: the sender's QP number."}
  - {name: qpid, at: 16, bits: "55:32", role: qpn, doc: The local QP.}
  - {name: minerr, at: 24, bits: "15:0", enum: flush_code, when: error && majerr == 1,
     doc: Why the queue was flushed. Only the first request reports this; the rest report a plain flush.}
  - {name: minerr, at: 24, bits: "15:0", when: "!(error && majerr == 1)", doc: The minor error code.}
  - {name: majerr, at: 24, bits: "31:16", doc: The major error code; 1 is a flush.}
  - {name: comp_status, means: "!error ? 0 : majerr == 1 ? 1 : 2", enum: {0: SUCCESS, 1: FLUSHED, 2: UNKNOWN},
     doc: How the driver classes the entry.}
  - {name: wqeidx, at: 24, bits: "46:32", doc: The quantum of the work queue at which the request starts.}
  - {name: extcqe, at: 24, bits: 50, doc: "A second 32 bytes follow, with immediate data or a datagram's source."}
  - {name: pshdrop, at: 24, bits: 51, doc: The device dropped the pushed copy of the request and read the ring instead.}
  - {name: srq, at: 24, bits: 52, doc: "On GEN3: the receive came from a shared queue."}
  - {name: stag, at: 24, bits: 53, doc: "On a connected QP: invstag is filled in."}
  - {name: ipv4, at: 24, bits: 53, doc: "The same bit on a UD QP: the datagram came over IPv4."}
  - {name: soevent, at: 24, bits: 54, doc: The sender asked for a solicited event.}
  - {name: error, at: 24, bits: 55, doc: The request failed; see majerr and minerr.}
  - {name: op, at: 24, bits: "61:56", enum: op_type, doc: What completed.}
  - {name: sq, at: 24, bits: 62, enum: {0: RQ, 1: SQ}, doc: The queue that the request was in.}
  - {name: valid, at: 24, bits: 63, doc: "The polarity: 1 marks a new entry on the ring's first lap, 0 on the second, and so on."}
  - {usual: qpctx != 0 && qpid != 0 && (qpctx & 7) == 0}
  - {usual: error || (majerr | minerr) == 0}
enums:
  op_type: {0x00: RDMA_WRITE, 0x01: RDMA_READ, 0x03: SEND, 0x04: SEND_INV, 0x05: SEND_SOL, 0x06: SEND_SOL_INV, 0x08: BIND_MW,
    0x09: FAST_REG_NSMR, 0x0a: INV_STAG, 0x0b: RDMA_READ_INV_STAG, 0x0c: NOP, 0x0d: RDMA_WRITE_SOL,
    0x0f: ATOMIC_FETCH_AND_ADD, 0x11: ATOMIC_COMPARE_AND_SWAP, 0x3e: REC, 0x3f: REC_IMM}
