# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  virtual_mem_granularity_info:
    values:
      MINIMUM: { value: 0x30100, type: usize }
      RECOMMENDED: { value: 0x30101, type: usize }

  virtual_mem_info:
    values:
      ACCESS_MODE: { value: 0, type: virtual_mem_access_flags }

  physical_mem_info:
    values:
      CONTEXT: { value: 0, type: context }
      DEVICE: { value: 1, type: device }
      SIZE: { value: 2, type: usize }
      PROPERTIES: { value: 3, type: physical_mem_properties }
      REFERENCE_COUNT: { value: 4, type: u32, role: reference_count }

flags:
  virtual_mem_access_flags:
    values:
      NONE: { bit: 0 }
      READ_WRITE: { bit: 1 }
      READ_ONLY: { bit: 2 }

  physical_mem_flags:
    values:
      ENABLE_IPC: { bit: 1 }

structs:
  physical_mem_properties:
    base: base_properties
    tag: 37
    fields:
      flags: physical_mem_flags

functions:
  VirtualMemGranularityGetInfo:
    params:
      hContext: context
      hDevice: { type: device, optional: true }
      allocationSize: usize
      propName: virtual_mem_granularity_info
      propSize: usize
      pPropValue: { type: bytes, dir: out, optional: true, len: propSize, typed_by: propName }
      pPropSizeRet: { type: usize, dir: out, optional: true, total_of: pPropValue }
    rules:
      INVALID_SIZE: propSize == 0 and pPropValue != null
      INVALID_NULL_POINTER:
        - propSize != 0 and pPropValue == null
        - pPropValue == null and pPropSizeRet == null
    errors: { UNSUPPORTED_ENUMERATION: "", OUT_OF_RESOURCES: "", OUT_OF_HOST_MEMORY: "" }

  VirtualMemReserve:
    params:
      hContext: context
      pStart: { type: const address, optional: true }
      size: usize
      ppStart: { type: address, dir: out }

  VirtualMemFree:
    params: { hContext: context, pStart: const address, size: usize }

  VirtualMemMap:
    params:
      hContext: context
      pStart: const address
      size: usize
      hPhysicalMem: physical_mem
      offset: usize
      flags: virtual_mem_access_flags

  VirtualMemUnmap:
    params: { hContext: context, pStart: const address, size: usize }

  VirtualMemSetAccess:
    params: { hContext: context, pStart: const address, size: usize, flags: virtual_mem_access_flags }

  VirtualMemGetInfo:
    params:
      hContext: context
      pStart: const address
      size: usize
      propName: virtual_mem_info
      propSize: usize
      pPropValue: { type: bytes, dir: out, optional: true, len: propSize, typed_by: propName }
      pPropSizeRet: { type: usize, dir: out, optional: true, total_of: pPropValue }

  PhysicalMemCreate:
    params:
      hContext: context
      hDevice: device
      size: usize
      pProperties: { type: ref physical_mem_properties, optional: true }
      phPhysicalMem: { type: physical_mem, dir: out, owns: new }
    errors: { INVALID_SIZE: "" }

  PhysicalMemRetain:
    params: { hPhysicalMem: { type: physical_mem, owns: retain } }

  PhysicalMemRelease:
    params: { hPhysicalMem: { type: physical_mem, owns: release } }

  PhysicalMemGetInfo:
    params:
      hPhysicalMem: physical_mem
      propName: physical_mem_info
      propSize: usize
      pPropValue: { type: bytes, dir: out, optional: true, len: propSize, typed_by: propName }
      pPropSizeRet: { type: usize, dir: out, optional: true, total_of: pPropValue }
