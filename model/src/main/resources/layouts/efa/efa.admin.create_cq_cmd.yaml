id: efa.admin.create_cq_cmd
title: "EFA command: create CQ"
doc: Asks for a completion queue, made of sub-queues that the consumer polls in turn.
source: amzn-drivers EFA 3.1.0, efa_admin_cmds_defs.h
kind: command
size: 28
word: le32
ring: {slot: 64, owner: aq_common_desc.flags.phase}
import: [efa.admin.common]
fields:
  - {name: aq_common_desc, at: 0, use: command, doc: The header of every command.}
  - name: cq_caps_1
    at: 4
    word: u8
    as: flags
    doc: Options.
    parts:
      - {name: interrupt_mode_enabled, bits: 5, doc: "The CQ can be armed, and notifies through the event queue eqn."}
      - {name: virt, bits: 6, doc: "cq_ba is a virtual address, in the region l_key."}
  - name: cq_caps_2
    at: 5
    word: u8
    doc: The form of the entries.
    parts:
      - {name: cq_entry_size_words, bits: "4:0", key: cq_entry_bytes, means: 4 * cq_entry_size_words, as: bytes,
         doc: "The size of an entry in 32-bit words: 4, or 8 for the extended form."}
      - {name: set_src_addr, bits: 5, doc: Give the sender's address in a completion when it has no handle here.}
  - {name: sub_cq_depth, at: 6, word: le16, doc: The entries in each sub-queue. Linux 6.12 calls it cq_depth.}
  - {name: eqn, at: 8, word: le16, doc: The event queue for notifications.}
  - {name: cq_ba, at: 12, use: address, means: mem_addr_high << 32 | mem_addr_low, as: address,
     doc: Where the first sub-queue starts; the others follow it.}
  - {name: l_key, at: 20, as: hex, doc: "The region that holds the ring, with virt."}
  - {name: num_sub_cqs, at: 24, word: le16, doc: How many sub-queues there are. Each work queue completes into one of them.}
  - {name: uar, at: 26, word: le16, doc: The doorbell page of the process that owns the CQ.}
  - {check: aq_common_desc.opcode == CREATE_CQ,
     say: The opcode is that of another command.}
