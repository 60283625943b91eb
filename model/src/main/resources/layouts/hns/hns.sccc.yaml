id: hns.sccc
title: hns congestion control context
doc: >-
  The state of a QP's congestion control, or with DIP of its destination's, which `rdma res show qp -r` puts after the
  QP context. HiSilicon publishes no fields for it: the driver too has only sixteen words. All zero means that the
  device has none or could not be asked.
source: Linux 6.12, hns_roce_hw_v2.h
kind: context
size: 64
word: le32
written_by: device
fields:
  - {name: data, at: 0, count: 16, as: hex,
     doc: The words. Those that change between two dumps are the algorithm's running state.}
  # Any 64 bytes fit sixteen plain words, so this is never a good guess.
  - {usual: 0}
