# A refused transition
name: refused-transition
about: The kernel says only EINVAL; the QP state view says which attributes were missing or not allowed.
setup:
  a: {state: RESET}
  b: {}
ops:
  - op: modify_qp
    side: a
    state: INIT
    mask: [STATE, PKEY_INDEX, PORT, ACCESS_FLAGS]
  - op: modify_qp
    side: a
    state: RTS
    mask: [STATE]
    say: No edge leads from INIT to RTS.
  - op: modify_qp
    side: a
    state: RTR
    mask: [STATE, AV, PATH_MTU, DEST_QPN, RQ_PSN, SQ_PSN]
    say: "Two attributes are missing, and SQ_PSN comes too early."
