id: mlx4.err_cqe
title: mlx4 error completion
doc: A failed completion on ConnectX-3, which its opcode of 0x1e tells from a successful one.
source: Linux 6.12, mlx4/cq.h
kind: cqe
size: 32
word: be32
written_by: device
ring: {owner: owner_sr_opcode.owner, first_lap: 0}
import: [mlx4.common]
fields:
  - {name: my_qpn, at: 0, means: my_qpn & 0xffffff, role: qpn, doc: The local QP.}
  - {name: wqe_index, at: 24, word: be16, doc: The request's position in its queue. libmlx4 prints it shifted left by 16 bits.}
  - {name: vendor_err_syndrome, at: 26, word: u8, as: hex,
     doc: "The firmware's own detail, reported as vendor_err. Its values are not published."}
  - {name: syndrome, at: 27, word: u8, enum: syndrome, doc: Why the request failed.}
  - {use: ownership}
  - {check: owner_sr_opcode.opcode == 0x1e,
     say: The opcode is not that of an error completion; read it as mlx4.cqe.}
