id: mlx5.cqe
title: mlx5 completion, successful or not
doc: Any slot of an mlx5 completion queue, read according to its opcode.
source: Linux 6.12, mlx5/device.h
kind: cqe
size: 64
word: be32
written_by: device
ring: {owner: op_own.owner, first_lap: 0}
import: [mlx5.common]
fields:
  - {use: tail}
  - {use: mlx5.cqe64, without: [wqe_counter, signature, op_own], when: "!(op_own.opcode in (REQ_ERR, RESP_ERR))"}
  - {use: mlx5.err_cqe, without: [wqe_counter, signature, op_own], when: "op_own.opcode in (REQ_ERR, RESP_ERR)"}
