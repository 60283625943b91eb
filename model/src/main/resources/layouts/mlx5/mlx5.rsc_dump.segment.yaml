id: mlx5.rsc_dump.segment
title: mlx5 resource dump segment
doc: >-
  One of the segments that `rdma res show … -r` gives for mlx5. A resource segment carries the answer to a query
  command, with the context inside it.
source: Linux 6.12, mlx5_ifc.h and rsc_dump.h
kind: other
size: 4
word: be32
max_size: 48
length: "segment_type == TERMINATE ? 4 : segment_type == ERROR ? 48 : segment_type == COMMAND ? 20 : 16"
written_by: device
fields:
  - {name: length_dw, at: 0, bits: "31:16", means: 4 * length_dw, as: bytes,
     doc: "The segment's length in 32-bit words, with this header."}
  - {name: segment_type, at: 0, bits: "15:0", enum: {0xfff9: NOTICE, 0xfffa: COMMAND, 0xfffb: TERMINATE, 0xfffc: ERROR, 0xfffd: REFERENCE, 0xfffe: INFO, 0xffff: MENU}, when: segment_type >= 0xfff9,
     doc: The kind of segment.}
  - {name: segment_type, at: 0, bits: "15:0", as: hex, when: segment_type < 0xfff9,
     doc: "The kind of resource, as the firmware's own menu numbers them."}
  - when: segment_type == INFO
    fields:
      - {name: dump_version, at: 4, bits: "7:0", doc: The version of the dump format.}
      - {name: hw_version, at: 8, as: hex, doc: The hardware's version.}
      - {name: fw_version, at: 12, as: hex, doc: The firmware's version.}
  - when: segment_type == COMMAND
    fields:
      - {name: segment_called, at: 4, bits: "31:16", as: hex, doc: The kind of resource asked for.}
      - {name: vhca_id, at: 4, bits: "15:0", doc: The function that owns it.}
      - {name: num_of_obj1, at: 16, bits: "31:16", doc: How many were asked for.}
      - {name: num_of_obj2, at: 16, bits: "15:0", doc: How many of the second kind.}
  - when: segment_type == COMMAND || segment_type < 0xfff9
    fields:
      - {name: index1, at: 8, doc: "The resource's number: the QPN, the CQN or the key's index."}
      - {name: index2, at: 12, doc: "A second index, for resources that need one."}
  - when: segment_type == ERROR
    fields:
      - {name: syndrome_id, at: 4, bits: "15:0", as: hex, doc: The firmware's error code.}
      - {name: error, bytes: 16..47, doc: "Its message, in ASCII."}
  - {usual: segment_type >= 0xfff9 && length_dw != 0}
