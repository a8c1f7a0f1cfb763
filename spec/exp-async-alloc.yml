# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  device_info:
    extend: true
    values:
      ASYNC_USM_ALLOCATIONS_SUPPORT_EXP: { value: 0x2050, type: boolean }

  usm_pool_info:
    extend: true
    values:
      RELEASE_THRESHOLD_EXP: { value: 0x2050, type: usize }
      MAXIMUM_SIZE_EXP: { value: 0x2051, type: usize }
      RESERVED_CURRENT_EXP: { value: 0x2052, type: usize }
      RESERVED_HIGH_EXP: { value: 0x2053, type: usize }
      USED_CURRENT_EXP: { value: 0x2054, type: usize }
      USED_HIGH_EXP: { value: 0x2055, type: usize }

  command:
    extend: true
    values:
      ENQUEUE_USM_DEVICE_ALLOC_EXP: { value: 0x2050 }
      ENQUEUE_USM_SHARED_ALLOC_EXP: { value: 0x2051 }
      ENQUEUE_USM_HOST_ALLOC_EXP: { value: 0x2052 }
      ENQUEUE_USM_FREE_EXP: { value: 0x2053 }

flags:
  usm_pool_flags:
    extend: true
    values:
      USE_NATIVE_MEMORY_POOL_EXP: { bit: 1 }
      READ_ONLY_EXP: { bit: 2 }

  exp_async_usm_alloc_flags:
    values:
      TBD: { bit: 0 }

structs:
  exp_async_usm_alloc_properties:
    base: base_properties
    tag: 0x2050
    fields:
      flags: exp_async_usm_alloc_flags

  usm_pool_buffer_desc:
    base: base_desc
    tag: 36
    extends: usm_pool_desc
    fields:
      pMem: address
      size: usize
      memType: usm_type
      device: { type: device, optional: true }

functions:
  EnqueueUSMDeviceAllocExp:
    params:
      hQueue: queue
      pPool: { type: usm_pool, optional: true }
      size: { type: usize, const: true }
      pProperties: { type: ref exp_async_usm_alloc_properties, optional: true }
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      ppMem: { type: address, dir: out, owns: new }
      phEvent: { type: event, dir: out, optional: true }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors: { OUT_OF_RESOURCES: "" }

  EnqueueUSMSharedAllocExp:
    params:
      hQueue: queue
      pPool: { type: usm_pool, optional: true }
      size: { type: usize, const: true }
      pProperties: { type: ref exp_async_usm_alloc_properties, optional: true }
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      ppMem: { type: address, dir: out, owns: new }
      phEvent: { type: event, dir: out, optional: true }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors: { OUT_OF_RESOURCES: "" }

  EnqueueUSMHostAllocExp:
    params:
      hQueue: queue
      pPool: { type: usm_pool, optional: true }
      size: { type: usize, const: true }
      pProperties: { type: ref exp_async_usm_alloc_properties, optional: true }
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      ppMem: { type: address, dir: out, owns: new }
      phEvent: { type: event, dir: out, optional: true }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors: { OUT_OF_RESOURCES: "", OUT_OF_HOST_MEMORY: "" }

  EnqueueUSMFreeExp:
    params:
      hQueue: queue
      pPool: { type: usm_pool, optional: true }
      pMem: address
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors: { OUT_OF_RESOURCES: "", OUT_OF_HOST_MEMORY: "" }

  USMPoolCreateExp:
    params:
      hContext: context
      hDevice: device
      pPoolDesc: mut usm_pool_desc
      pPool: { type: usm_pool, dir: out, owns: new }
    errors: { INVALID_VALUE: "", OUT_OF_HOST_MEMORY: "", UNSUPPORTED_FEATURE: "" }

  USMPoolDestroyExp:
    params: { hContext: context, hDevice: device, hPool: usm_pool }
    errors: { INVALID_VALUE: "", UNSUPPORTED_FEATURE: "" }

  USMPoolGetDefaultDevicePoolExp:
    params: { hContext: context, hDevice: device, pPool: { type: usm_pool, dir: out } }
    errors: { INVALID_VALUE: "", UNSUPPORTED_FEATURE: "" }

  USMPoolGetInfoExp:
    params:
      hPool: usm_pool
      propName: usm_pool_info
      pPropValue: { type: address, optional: true }
      pPropSizeRet: { type: usize, dir: out, optional: true }
    rules:
      INVALID_NULL_POINTER: pPropValue == null and pPropSizeRet == null
    errors: { UNSUPPORTED_ENUMERATION: "", OUT_OF_RESOURCES: "", OUT_OF_HOST_MEMORY: "" }

  USMPoolSetInfoExp:
    params: { hPool: usm_pool, propName: usm_pool_info, pPropValue: address, propSize: usize }
    errors:
      UNSUPPORTED_ENUMERATION: ""
      UNSUPPORTED_FEATURE: ""
      OUT_OF_RESOURCES: ""
      OUT_OF_HOST_MEMORY: ""

  USMPoolSetDevicePoolExp:
    params: { hContext: context, hDevice: device, hPool: usm_pool }
    errors: { INVALID_VALUE: "", UNSUPPORTED_FEATURE: "" }

  USMPoolGetDevicePoolExp:
    params: { hContext: context, hDevice: device, pPool: { type: usm_pool, dir: out } }
    errors: { INVALID_VALUE: "", UNSUPPORTED_FEATURE: "" }

  USMPoolTrimToExp:
    params: { hContext: context, hDevice: device, hPool: usm_pool, minBytesToKeep: usize }
    errors: { INVALID_VALUE: "", UNSUPPORTED_FEATURE: "" }
