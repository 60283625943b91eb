id: irdma.wqe.common
title: What irdma's work queue entries share
source: Linux 6.12, irdma uk.c
word: le64
enums:
  opcode: {0x00: RDMA_WRITE, 0x01: RDMA_READ, 0x03: RDMA_SEND, 0x04: RDMA_SEND_INV, 0x05: RDMA_SEND_SOL_EVENT,
    0x06: RDMA_SEND_SOL_EVENT_INV, 0x08: BIND_MW, 0x09: FAST_REGISTER, 0x0a: LOCAL_INVALIDATE, 0x0b: RDMA_READ_LOC_INV,
    0x0c: NOP, 0x0d: RDMA_WRITE_SOL, 0x0f: ATOMIC_FETCH_ADD, 0x11: ATOMIC_COMPARE_SWAP_ADD, 0x30: GEN_RTS_AE}
groups:
  polarity:
    - {name: addfragcnt, at: 24, bits: "41:38",
       doc: How many 16-byte slots follow the first quantum. GEN2 also counts an empty one that fills the last quantum.}
    - {name: valid, at: 24, bits: 63,
       doc: "The polarity: 1 marks a new entry on the ring's first lap, 0 on the second, and so on."}
  header:
    - {use: polarity}
    - {name: opcode, at: 24, bits: "37:32", enum: opcode, doc: The operation.}
    - {name: reportrtt, at: 24, bits: 46, doc: Put the round-trip time in the completion.}
    - {name: immdataflag, at: 24, bits: 47, doc: Immediate data takes the place of the first buffer.}
    - {name: pushwqe, at: 24, bits: 56, doc: "The entry was also written straight to the device, through the push page."}
    - {name: inlinedataflag, at: 24, bits: 57, doc: The payload is in the entry itself.}
    - {name: readfence, at: 24, bits: 60, doc: Wait until earlier reads have finished.}
    - {name: localfence, at: 24, bits: 61, doc: Wait until all earlier requests have finished.}
    - {name: sigcompl, at: 24, bits: 62, doc: Give a completion even on success.}
  fragment:
    - {name: frag_to, at: 0, as: hex, doc: The buffer's address.}
    - {name: frag_stag, at: 8, bits: "31:0", as: hex, doc: The lkey of the region that must cover it.}
    - {name: frag_len, at: 8, bits: "62:32", as: bytes, doc: Its length.}
    - {name: frag_valid, at: 8, bits: 63,
       doc: "The polarity again, so that the device can tell that this quantum is written too."}
  first_fragment:
    - {use: fragment, count: 1, stride: 16}
  more_fragments:
    - {use: fragment, at: 32, first: 1, count: 14, stride: 16, when: i <= addfragcnt}
    - at: 48
      first: 1
      count: 7
      stride: 32
      when: addfragcnt == 2 * i - 1
      fields:
        - {name: pad_valid, at: 8, bits: 63,
           doc: "The polarity of the empty slot that fills the last quantum, which GEN3 does not count."}
    - {name: total_length, means: sum(frag_len), as: bytes, doc: The length of all the buffers together.}
  payload:
    - {name: immdata, at: 0, as: hex, when: immdataflag,
       doc: "The value that the receiver gets in its completion, as a host-order number."}
    - {use: first_fragment, when: "!immdataflag && !inlinedataflag"}
    - {use: more_fragments, when: "!inlinedataflag"}
    - when: inlinedataflag
      fields:
        - {name: inline_data, bytes: [8..15, 32..62, 64..94, 96..126, 128..158, 160..190, 192..222, 224..254], length: inlinedatalen,
           doc: "The payload: 8 bytes in the first quantum, then 31 in each."}
        - {name: inlinedatalen, at: 24, bits: "55:48", key: total_length, as: bytes, doc: The length of the payload.}
        - {name: inline_valid, at: 63, word: u8, bits: 7, first: 1, count: 7, stride: 32, when: inlinedatalen > 8, length: (inlinedatalen + 53) / 31, as: hex,
           doc: "The polarity, in the last byte of each further quantum."}
  send:
    - {name: destqkey, at: 16, bits: "31:0", as: hex, doc: "For a datagram, the Q_Key that the receiving QP must have."}
    - {name: destqpn, at: 16, bits: "55:32", doc: "For a datagram, the QP to deliver to."}
    - {name: remstag, at: 24, bits: "31:0", as: hex, when: "opcode in (RDMA_SEND_INV, RDMA_SEND_SOL_EVENT_INV)",
       doc: The key that the receiver is to invalidate.}
    - {name: ahid, at: 24, bits: "16:0", when: "!(opcode in (RDMA_SEND_INV, RDMA_SEND_SOL_EVENT_INV))",
       doc: "For a datagram, the address handle."}
    - {name: l4len, at: 24, bits: "45:42", doc: "The length of the transport header, for raw datagrams."}
  remote:
    - {name: remto, at: 16, as: hex, doc: The address in the peer's memory.}
    - {name: remstag, at: 24, bits: "31:0", as: hex, doc: The rkey of the peer's region that must cover it.}
  atomic:
    - {use: remote}
    - {name: tagged_offset, at: 0, as: hex, doc: The local address that receives the old value.}
    - {name: locstag, at: 8, bits: "31:0", as: hex, doc: The lkey of the region that must cover it.}
    - {name: operand, at: 32, doc: "The value to add, or to store if the comparison holds."}
    - {name: compare, at: 40, doc: The value to compare with.}
    - {name: second_valid, at: 56, bits: 63, doc: The polarity of the second quantum.}
