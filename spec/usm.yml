# yaml-language-server: $schema=../generated/schema/topic.schema.json
handles:
  usm_pool: {}

enums:
  usm_type:
    values:
      UNKNOWN: { value: 0 }
      HOST: { value: 1 }
      DEVICE: { value: 2 }
      SHARED: { value: 3 }

  usm_alloc_info:
    values:
      TYPE: { value: 0, type: usm_type }
      BASE_PTR: { value: 1, type: address }
      SIZE: { value: 2, type: usize }
      DEVICE: { value: 3, type: device }
      POOL: { value: 4, type: usm_pool, optional: true }

  usm_pool_info:
    values:
      REFERENCE_COUNT: { value: 0, type: u32, role: reference_count }
      CONTEXT: { value: 1, type: context }

flags:
  usm_host_mem_flags:
    values:
      INITIAL_PLACEMENT: { bit: 0 }

  usm_device_mem_flags:
    values:
      WRITE_COMBINED: { bit: 0 }
      INITIAL_PLACEMENT: { bit: 1 }
      DEVICE_READ_ONLY: { bit: 2 }

  usm_pool_flags:
    values:
      ZERO_INITIALIZE_BLOCK: { bit: 0 }

  usm_advice_flags:
    values:
      DEFAULT: { bit: 0 }
      SET_READ_MOSTLY: { bit: 1 }
      CLEAR_READ_MOSTLY: { bit: 2 }
      SET_PREFERRED_LOCATION: { bit: 3 }
      CLEAR_PREFERRED_LOCATION: { bit: 4 }
      SET_NON_ATOMIC_MOSTLY: { bit: 5 }
      CLEAR_NON_ATOMIC_MOSTLY: { bit: 6 }
      BIAS_CACHED: { bit: 7 }
      BIAS_UNCACHED: { bit: 8 }
      SET_ACCESSED_BY_DEVICE: { bit: 9 }
      CLEAR_ACCESSED_BY_DEVICE: { bit: 10 }
      SET_ACCESSED_BY_HOST: { bit: 11 }
      CLEAR_ACCESSED_BY_HOST: { bit: 12 }
      SET_PREFERRED_LOCATION_HOST: { bit: 13 }
      CLEAR_PREFERRED_LOCATION_HOST: { bit: 14 }
      SET_NON_COHERENT_MEMORY: { bit: 15 }
      CLEAR_NON_COHERENT_MEMORY: { bit: 16 }

structs:
  usm_desc:
    base: base_desc
    tag: 7
    fields:
      hints: usm_advice_flags
      align: u32

  usm_host_desc:
    base: base_desc
    tag: 8
    extends: usm_desc
    fields:
      flags: usm_host_mem_flags

  usm_device_desc:
    base: base_desc
    tag: 9
    extends: usm_desc
    fields:
      flags: usm_device_mem_flags

  usm_alloc_location_desc:
    base: base_desc
    tag: 35
    extends: usm_desc
    fields:
      location: u32

  usm_pool_desc:
    base: base_desc
    tag: 10
    fields:
      flags: usm_pool_flags

  usm_pool_limits_desc:
    base: base_desc
    tag: 11
    extends: usm_pool_desc
    fields:
      maxPoolableSize: usize
      minDriverAllocSize: usize

functions:
  USMHostAlloc:
    params:
      hContext: context
      pUSMDesc: { type: ref usm_desc, optional: true }
      pool: { type: usm_pool, optional: true }
      size: usize
      ppMem: { type: address, dir: out, owns: new }
    rules:
      INVALID_VALUE: pUSMDesc.align != 0 and (pUSMDesc.align & pUSMDesc.align - 1) != 0
      INVALID_USM_SIZE: size == 0
    errors: { INVALID_OPERATION: "", OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "", UNSUPPORTED_FEATURE: "" }

  USMDeviceAlloc:
    params:
      hContext: context
      hDevice: device
      pUSMDesc: { type: ref usm_desc, optional: true }
      pool: { type: usm_pool, optional: true }
      size: usize
      ppMem: { type: address, dir: out, owns: new }
    rules:
      INVALID_VALUE: pUSMDesc.align != 0 and (pUSMDesc.align & pUSMDesc.align - 1) != 0
      INVALID_USM_SIZE: size == 0
    errors: { INVALID_OPERATION: "", OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "", UNSUPPORTED_FEATURE: "" }

  USMSharedAlloc:
    params:
      hContext: context
      hDevice: device
      pUSMDesc: { type: ref usm_desc, optional: true }
      pool: { type: usm_pool, optional: true }
      size: usize
      ppMem: { type: address, dir: out, owns: new }
    rules:
      INVALID_VALUE: pUSMDesc.align != 0 and (pUSMDesc.align & pUSMDesc.align - 1) != 0
      INVALID_USM_SIZE: size == 0
    errors: { INVALID_OPERATION: "", OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "", UNSUPPORTED_FEATURE: "" }

  USMFree:
    params: { hContext: context, pMem: address }
    errors: { INVALID_MEM_OBJECT: "", OUT_OF_HOST_MEMORY: "" }

  USMGetMemAllocInfo:
    params:
      hContext: context
      pMem: const address
      propName: usm_alloc_info
      propSize: usize
      pPropValue: { type: bytes, dir: out, optional: true, len: propSize, typed_by: propName }
      pPropSizeRet: { type: usize, dir: out, optional: true, total_of: pPropValue }
    errors: { INVALID_VALUE: "", INVALID_MEM_OBJECT: "", OUT_OF_HOST_MEMORY: "" }

  USMPoolCreate:
    params:
      hContext: context
      pPoolDesc: mut usm_pool_desc
      ppPool: { type: usm_pool, dir: out, owns: new }
    errors: { INVALID_VALUE: "", OUT_OF_HOST_MEMORY: "", UNSUPPORTED_FEATURE: "" }

  USMPoolRetain:
    params: { pPool: { type: usm_pool, owns: retain } }
    errors: { UNSUPPORTED_FEATURE: "" }

  USMPoolRelease:
    params: { pPool: { type: usm_pool, owns: release } }
    errors: { UNSUPPORTED_FEATURE: "" }

  USMPoolGetInfo:
    params:
      hPool: usm_pool
      propName: usm_pool_info
      propSize: usize
      pPropValue: { type: bytes, dir: out, optional: true, len: propSize, typed_by: propName }
      pPropSizeRet: { type: usize, dir: out, optional: true, total_of: pPropValue }
    rules:
      INVALID_SIZE: propSize == 0 and pPropValue != null
      INVALID_NULL_POINTER:
        - propSize != 0 and pPropValue == null
        - pPropValue == null and pPropSizeRet == null
    errors:
      UNSUPPORTED_ENUMERATION: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""
      UNSUPPORTED_FEATURE: ""
