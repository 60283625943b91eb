id: mlx4.cqe.any
title: mlx4 completion, successful or not
doc: Any slot of a ConnectX-3 completion queue, read according to its opcode.
source: Linux 6.12, mlx4/cq.h
kind: cqe
size: 32
written_by: device
ring: {owner: owner_sr_opcode.owner, first_lap: 0}
import: [mlx4.common]
fields:
  - {use: ownership}
  - {use: mlx4.cqe, without: owner_sr_opcode, when: owner_sr_opcode.opcode != ERROR}
  - {use: mlx4.err_cqe, without: owner_sr_opcode, when: owner_sr_opcode.opcode == ERROR}
