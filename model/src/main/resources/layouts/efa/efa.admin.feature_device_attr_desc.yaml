id: efa.admin.feature_device_attr_desc
title: EFA device attributes
doc: What the device answers when asked for the feature DEVICE_ATTR, without the response's header.
source: amzn-drivers EFA 3.1.0, efa_admin_cmds_defs.h
kind: context
size: 56
word: le32
fields:
  - {name: supported_features, at: 0, word: le64, flags: {1: DEVICE_ATTR, 2: AENQ_CONFIG, 3: NETWORK_ATTR, 4: QUEUE_ATTR_1, 5: HW_HINTS, 6: HOST_INFO, 7: EVENT_QUEUE_ATTR, 9: QUEUE_ATTR_2},
     doc: The features that may be asked for.}
  - {name: page_size_cap, at: 8, word: le64, as: hex, doc: "The page sizes that regions may use, one bit each."}
  - {name: fw_version, at: 16, as: hex, doc: The firmware's version.}
  - {name: admin_api_version, at: 20, doc: The version of the admin interface.}
  - {name: device_version, at: 24, as: hex, doc: The hardware's version.}
  - {name: db_bar, at: 28, word: le16, doc: The PCI BAR that holds the doorbells.}
  - {name: phys_addr_width, at: 30, word: u8, doc: The bits in a physical address.}
  - {name: virt_addr_width, at: 31, word: u8, doc: The bits in a virtual address.}
  - name: device_caps
    at: 32
    as: flags
    doc: What this generation can do.
    parts:
      - {name: rdma_read, bits: 0, doc: RDMA read on SRD.}
      - {name: rnr_retry, bits: 1, doc: rnr_retry may be set on an SRD QP.}
      - {name: data_polling_128, bits: 2, doc: "Data arrives in order within aligned blocks of 128 bytes, so it may be polled."}
      - {name: rdma_write, bits: 3, doc: RDMA write on SRD.}
      - {name: unsolicited_write_recv, bits: 4, doc: A write with immediate data can complete without a posted receive.}
  - {name: max_rdma_size, at: 36, as: bytes, doc: The longest read or write.}
  - {name: guid, at: 40, word: le64, as: hex, doc: The device's unique id.}
  - {name: max_link_speed_gbps, at: 48, word: le16, unit: Gb/s, doc: The fastest that the link runs. Linux 6.12 does not have it.}
  - {usual: phys_addr_width >= 32 && phys_addr_width <= 64 && virt_addr_width >= 32 && virt_addr_width <= 64}
