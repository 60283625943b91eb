id: acme.cqe
title: Acme completion
kind: cqe
size: 16
word: be32
ring: {owner: flags.owner, first_lap: 0}
log_prefixes: ["acme: CQE"]
fields:
  - {name: qpn, at: 0, bits: "23:0", role: qpn, doc: The local QP.}
  - {name: status, at: 4, word: u8, enum: {0: OK, 5: [FLUSHED, The QP was already in error.]}}
  - {name: log_len, at: 5, word: u8, key: length, means: 1 << log_len, as: bytes, when: status == OK}
  - name: flags
    at: 12
    as: flags
    parts:
      - {name: owner, bits: 0}
      - {name: solicited, bits: 1}
  - {check: qpn != 0, say: QP 0 never completes here.}
