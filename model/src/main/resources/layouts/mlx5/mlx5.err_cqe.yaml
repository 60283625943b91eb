id: mlx5.err_cqe
title: mlx5 error completion
doc: "A failed completion on ConnectX-4 and later: the four rows of hex that the kernel and libmlx5 print after an error."
source: Linux 6.12, mlx5/device.h and mlx5_ifc.h
kind: cqe
size: 64
word: be32
written_by: device
ring: {owner: op_own.owner, first_lap: 0}
log_prefixes: ["cqe_dump:"]
import: [mlx5.common, mlx4.common]
fields:
  - {name: srqn, at: 32, as: hex, doc: "In bits 23:0, the shared receive queue or the QP's user_index."}
  - {name: hw_error_syndrome, at: 52, word: u8, as: hex, doc: The hardware's own detail. Its values are not published.}
  - {name: hw_syndrome_type, at: 53, word: u8, bits: "7:4", doc: The unit that raised it.}
  - {name: vendor_err_synd, at: 54, word: u8, as: hex,
     doc: "The firmware's own detail, reported as vendor_err. Its values are not published."}
  - {name: syndrome, at: 55, word: u8, enum: syndrome, doc: Why the request failed.}
  - name: s_wqe_opcode_qpn
    at: 56
    as: hex
    doc: The operation and the QP.
    parts: [{use: request}]
  - {use: tail}
  - {check: "op_own.opcode in (REQ_ERR, RESP_ERR)",
     say: The opcode is not that of an error completion; read it as mlx5.cqe64.}
