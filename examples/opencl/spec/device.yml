doc: Finding devices, splitting them, and reading their clocks.

aliases:
  device_partition_property: { type: intptr, doc: "A way to split a device, or one of the numbers that follow it." }

handles:
  device:
    doc: Something that runs kernels. Only a part of a split device is counted, and a whole one lasts for ever.
    c_name: cl_device_id
    c_tag: _cl_device_id
    invalid: INVALID_DEVICE
    threads: shared

constants:
  DEVICE_PARTITION_EQUALLY: { value: 0x1086, doc: Splits into parts that each have the number of compute units that follows. }
  DEVICE_PARTITION_BY_COUNTS: { value: 0x1087, doc: Splits into one part for each of the numbers of compute units that follow. }
  DEVICE_PARTITION_BY_COUNTS_LIST_END: { value: 0, doc: Ends those numbers. }
  DEVICE_PARTITION_BY_AFFINITY_DOMAIN: { value: 0x1088, doc: Splits along the `cl_device_affinity_domain` that follows. }

flags:
  device_type:
    doc: Kinds of device.
    type: bitfield
    style: defines
    values:
      DEFAULT: { bit: 0, doc: The one that the platform prefers. }
      CPU: { bit: 1, doc: The host's own processor. }
      GPU: { bit: 2, doc: A graphics processor. }
      ACCELERATOR: { bit: 3, doc: A processor that only computes. }
      CUSTOM: { bit: 4, doc: One that has only built-in kernels. }
      ALL: { value: 0xffffffff, doc: Any but a custom one. }
  device_affinity_domain:
    doc: What the compute units in each part of a split device share.
    type: bitfield
    style: defines
    values:
      NUMA: { bit: 0, doc: A node of memory. }
      L4_CACHE: { bit: 1, doc: A cache of level 4. }
      L3_CACHE: { bit: 2, doc: A cache of level 3. }
      L2_CACHE: { bit: 3, doc: A cache of level 2. }
      L1_CACHE: { bit: 4, doc: A cache of level 1. }
      NEXT_PARTITIONABLE: { bit: 5, doc: The first of the above that splits the device. }

functions:
  GetDeviceIDs:
    doc: Lists a platform's devices of some kinds.
    name: devices
    params:
      platform: { type: platform, unchecked: true, doc: "C may pass null, for which the library chooses one." }
      device_type: device_type
      num_entries: uint
      devices: { type: device, dir: out, len: num_entries, optional: true, owns: permanent }
      num_devices: { type: uint, dir: out, optional: true, total_of: devices }
    rules:
      INVALID_VALUE: [num_entries == 0 and devices != null, devices == null and num_devices == null]
    errors:
      DEVICE_NOT_FOUND: It has none of those kinds.
  GetDeviceInfo:
    doc: Answers one query about a device.
    params:
      device: device
      param_name: { type: device_info, unchecked: true, doc: Extensions add queries. }
    with: [answer]
  CreateSubDevices:
    doc: Splits a device into parts, each of which is a device.
    safety: The way to split has the numbers that it needs, and `CL_DEVICE_PARTITION_BY_COUNTS` has its own end before the list's.
    params:
      in_device: device
      properties: { type: device_partition_property, until_zero: true }
      num_devices: uint
      out_devices: { type: device, dir: out, len: num_devices, optional: true, owns: new }
      num_devices_ret: { type: uint, dir: out, optional: true, total_of: out_devices }
  RetainDevice:
    doc: Takes one more reference to a part of a device. It does nothing to a whole one.
    params:
      device: { type: device, owns: retain }
  ReleaseDevice:
    doc: Gives back one reference to a part of a device. It does nothing to a whole one.
    params:
      device: { type: device, owns: release }

  GetDeviceAndHostTimer:
    doc: Reads the device's clock and the host's at the same moment, in nanoseconds.
    name: timers
    params:
      device: device
      device_timestamp: { type: ulong, dir: out }
      host_timestamp: { type: ulong, dir: out }
  GetHostTimer:
    doc: Reads the host's clock as the device sees it, in nanoseconds.
    name: host_timer
    params:
      device: device
      host_timestamp: { type: ulong, dir: out }
