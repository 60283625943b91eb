id: wire.bth
title: Base transport header
doc: The header that every InfiniBand and RoCE packet has.
source: Linux 6.12, rxe_hdr.h
kind: packet
size: 12
word: be32
enums:
  opcode: {
    0x00: RC_SEND_FIRST, 0x01: RC_SEND_MIDDLE, 0x02: RC_SEND_LAST, 0x03: RC_SEND_LAST_WITH_IMM, 0x04: RC_SEND_ONLY,
    0x05: RC_SEND_ONLY_WITH_IMM, 0x06: RC_WRITE_FIRST, 0x07: RC_WRITE_MIDDLE, 0x08: RC_WRITE_LAST,
    0x09: RC_WRITE_LAST_WITH_IMM, 0x0a: RC_WRITE_ONLY, 0x0b: RC_WRITE_ONLY_WITH_IMM, 0x0c: RC_READ_REQUEST,
    0x0d: RC_READ_RESPONSE_FIRST, 0x0e: RC_READ_RESPONSE_MIDDLE, 0x0f: RC_READ_RESPONSE_LAST,
    0x10: RC_READ_RESPONSE_ONLY, 0x11: RC_ACK, 0x12: RC_ATOMIC_ACK, 0x13: RC_COMPARE_SWAP, 0x14: RC_FETCH_ADD,
    0x16: RC_SEND_LAST_WITH_INV, 0x17: RC_SEND_ONLY_WITH_INV, 0x1c: RC_FLUSH, 0x1d: RC_ATOMIC_WRITE,
    0x20: UC_SEND_FIRST, 0x21: UC_SEND_MIDDLE, 0x22: UC_SEND_LAST, 0x23: UC_SEND_LAST_WITH_IMM, 0x24: UC_SEND_ONLY,
    0x25: UC_SEND_ONLY_WITH_IMM, 0x26: UC_WRITE_FIRST, 0x27: UC_WRITE_MIDDLE, 0x28: UC_WRITE_LAST,
    0x29: UC_WRITE_LAST_WITH_IMM, 0x2a: UC_WRITE_ONLY, 0x2b: UC_WRITE_ONLY_WITH_IMM, 0x40: RD_SEND_FIRST,
    0x41: RD_SEND_MIDDLE, 0x42: RD_SEND_LAST, 0x43: RD_SEND_LAST_WITH_IMM, 0x44: RD_SEND_ONLY,
    0x45: RD_SEND_ONLY_WITH_IMM, 0x46: RD_WRITE_FIRST, 0x47: RD_WRITE_MIDDLE, 0x48: RD_WRITE_LAST,
    0x49: RD_WRITE_LAST_WITH_IMM, 0x4a: RD_WRITE_ONLY, 0x4b: RD_WRITE_ONLY_WITH_IMM, 0x4c: RD_READ_REQUEST,
    0x4d: RD_READ_RESPONSE_FIRST, 0x4e: RD_READ_RESPONSE_MIDDLE, 0x4f: RD_READ_RESPONSE_LAST,
    0x50: RD_READ_RESPONSE_ONLY, 0x51: RD_ACK, 0x52: RD_ATOMIC_ACK, 0x53: RD_COMPARE_SWAP, 0x54: RD_FETCH_ADD,
    0x55: RD_RESYNC, 0x64: UD_SEND_ONLY, 0x65: UD_SEND_ONLY_WITH_IMM, 0x80: IB_CNP, 0x81: CNP, 0xa0: XRC_SEND_FIRST,
    0xa1: XRC_SEND_MIDDLE, 0xa2: XRC_SEND_LAST, 0xa3: XRC_SEND_LAST_WITH_IMM, 0xa4: XRC_SEND_ONLY,
    0xa5: XRC_SEND_ONLY_WITH_IMM, 0xa6: XRC_WRITE_FIRST, 0xa7: XRC_WRITE_MIDDLE, 0xa8: XRC_WRITE_LAST,
    0xa9: XRC_WRITE_LAST_WITH_IMM, 0xaa: XRC_WRITE_ONLY, 0xab: XRC_WRITE_ONLY_WITH_IMM, 0xac: XRC_READ_REQUEST,
    0xad: XRC_READ_RESPONSE_FIRST, 0xae: XRC_READ_RESPONSE_MIDDLE, 0xaf: XRC_READ_RESPONSE_LAST,
    0xb0: XRC_READ_RESPONSE_ONLY, 0xb1: XRC_ACK, 0xb2: XRC_ATOMIC_ACK, 0xb3: XRC_COMPARE_SWAP, 0xb4: XRC_FETCH_ADD,
    0xb6: XRC_SEND_LAST_WITH_INV, 0xb7: XRC_SEND_ONLY_WITH_INV, 0xbc: XRC_FLUSH, 0xbd: XRC_ATOMIC_WRITE}
fields:
  - {name: opcode, at: 0, bits: "31:24", enum: opcode, doc: "The service and the operation, which decide the headers that follow."}
  - {name: se, at: 0, bits: 23, doc: "Solicited event: wakes a receiver that waits for solicited completions only."}
  - {name: m, at: 0, bits: 22, doc: The state of path migration.}
  - {name: padcnt, at: 0, bits: "21:20", doc: Bytes added to the payload to make it a multiple of four.}
  - {name: tver, at: 0, bits: "19:16", doc: The version of the transport headers; always 0.}
  - {name: p_key, at: 0, bits: "15:0", as: hex, doc: The partition; 0xffff is the default one.}
  - {name: fecn, at: 4, bits: 31, doc: An InfiniBand switch met congestion on the way here.}
  - {name: becn, at: 4, bits: 30, doc: Tells the receiver that its own packets met congestion.}
  - {name: destqp, at: 4, bits: "23:0", as: hex, doc: "The receiving QP. A connected sender's own number is not in the packet."}
  - {name: a, at: 8, bits: 31, doc: Asks for an acknowledgement.}
  - {name: psn, at: 8, bits: "23:0", as: number, doc: "The packet sequence number; in a response, that of the request."}
