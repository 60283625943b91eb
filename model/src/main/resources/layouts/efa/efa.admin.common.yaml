id: efa.admin.common
title: What EFA's admin commands and responses share
source: amzn-drivers EFA 3.1.0, efa_admin_defs.h
word: le32
enums:
  opcode: {1: CREATE_QP, 2: MODIFY_QP, 3: QUERY_QP, 4: DESTROY_QP, 5: CREATE_AH, 6: DESTROY_AH, 7: REG_MR, 8: DEREG_MR,
    9: CREATE_CQ, 10: DESTROY_CQ, 11: GET_FEATURE, 12: SET_FEATURE, 13: GET_STATS, 14: ALLOC_PD, 15: DEALLOC_PD,
    16: ALLOC_UAR, 17: DEALLOC_UAR, 18: CREATE_EQ, 19: DESTROY_EQ, 20: ALLOC_MR}
  status:
    0: SUCCESS
    1: [RESOURCE_ALLOCATION_FAILURE, The caller gets ENOMEM.]
    2: [BAD_OPCODE, The caller gets EINVAL.]
    3: [UNSUPPORTED_OPCODE, The caller gets EOPNOTSUPP.]
    4: [MALFORMED_REQUEST, The caller gets EINVAL.]
    5: [ILLEGAL_PARAMETER, The caller gets EINVAL; extended_status may say more.]
    6: [UNKNOWN_ERROR, The caller gets EINVAL.]
    7: RESOURCE_BUSY
  qp_state: {0: RESET, 1: INIT, 2: RTR, 3: RTS, 4: SQD, 5: SQE, 6: ERR}
groups:
  command:
    - {name: command_id, at: 0, word: le16, doc: "The driver's tag, of 12 bits, which the response repeats."}
    - {name: opcode, at: 2, word: u8, enum: opcode, doc: The command.}
    - name: flags
      at: 3
      word: u8
      as: flags
      doc: The phase, and where any further data is.
      parts:
        - {name: phase, bits: 0, doc: "1 marks a new entry on the ring's first lap, 0 on the second, and so on."}
        - {name: ctrl_data, bits: 1, doc: A control buffer holds more data.}
        - {name: ctrl_data_indirect, bits: 2, doc: That buffer is a list of pages.}
    - {check: command_id < 0x1000,
       say: A command id has only 12 bits.}
  response:
    - name: acq_common_desc
      at: 0
      doc: The header of every response. It does not say what kind of command it answers.
      fields:
        - name: command
          at: 0
          word: le16
          doc: The command that this answers.
          parts:
            - {name: command_id, bits: "11:0", doc: That command's tag.}
        - {name: status, at: 2, word: u8, enum: status, doc: How the command ended.}
        - name: flags
          at: 3
          word: u8
          as: flags
          doc: The phase.
          parts:
            - {name: phase, bits: 0, doc: "1 marks a new entry on the ring's first lap, 0 on the second, and so on."}
        - {name: extended_status, at: 4, word: le16, doc: The firmware's own detail on a failure.}
        - {name: sq_head_indx, at: 6, word: le16, doc: How far the device has read the command ring.}
  address:
    - {name: mem_addr_low, at: 0, as: hex, doc: Bits 31:0.}
    - {name: mem_addr_high, at: 4, as: hex, doc: Bits 63:32.}
