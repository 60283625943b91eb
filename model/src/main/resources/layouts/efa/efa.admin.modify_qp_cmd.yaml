id: efa.admin.modify_qp_cmd
title: "EFA command: modify QP"
doc: Changes the attributes that modify_mask names. The device ignores the rest.
source: amzn-drivers EFA 3.1.0, efa_admin_cmds_defs.h
kind: command
size: 32
word: le32
ring: {slot: 64, owner: aq_common_desc.flags.phase}
import: [efa.admin.common]
fields:
  - {name: aq_common_desc, at: 0, use: command, doc: The header of every command.}
  - name: modify_mask
    at: 4
    as: flags
    doc: Which fields to apply. The bits are EFA's own, not those of the verbs mask.
    parts:
      - {name: qp_state, bits: 0, doc: Apply qp_state.}
      - {name: cur_qp_state, bits: 1, doc: Check cur_qp_state.}
      - {name: qkey, bits: 2, doc: Apply qkey.}
      - {name: sq_psn, bits: 3, doc: Apply sq_psn.}
      - {name: sq_drained_async_notify, bits: 4, doc: Apply sq_drained_async_notify.}
      - {name: rnr_retry, bits: 5, doc: "Apply rnr_retry. Only for SRD, on a device with the rnr_retry capability."}
  - {name: qp_handle, at: 8, doc: "The QP, as the response to its creation named it."}
  - {name: qp_state, at: 12, enum: qp_state, role: state, doc: The state to enter.}
  - {name: cur_qp_state, at: 16, enum: qp_state, doc: The state that the driver believes the QP is in.}
  - {name: qkey, at: 20, as: hex, doc: The key that incoming messages must carry.}
  - {name: sq_psn, at: 24, doc: The first PSN to send.}
  - {name: sq_drained_async_notify, at: 28, word: u8, doc: Raise an event when the send queue has drained.}
  - {name: rnr_retry, at: 29, word: u8, doc: How often to send again when the receiver has no buffer; 7 is for ever.}
  - {when: "!modify_mask.rnr_retry", check: rnr_retry == 0,
     say: "rnr_retry is filled in but not in the mask, so the device ignores it."}
  - {when: "!modify_mask.qkey", check: qkey == 0,
     say: "qkey is filled in but not in the mask, so the device ignores it."}
  - {check: rnr_retry <= 7,
     say: rnr_retry has only three bits in the verbs interface.}
  - {check: aq_common_desc.opcode == MODIFY_QP,
     say: The opcode is that of another command.}
