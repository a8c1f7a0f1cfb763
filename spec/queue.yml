# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  queue_info:
    values:
      CONTEXT: { value: 0, type: context }
      DEVICE: { value: 1, type: device }
      DEVICE_DEFAULT: { value: 2, type: queue }
      FLAGS: { value: 3, type: queue_flags }
      REFERENCE_COUNT: { value: 4, type: u32, role: reference_count }
      SIZE: { value: 5, type: u32 }
      EMPTY: { value: 6, type: boolean, optional: true }

flags:
  queue_flags:
    values:
      OUT_OF_ORDER_EXEC_MODE_ENABLE: { bit: 0 }
      PROFILING_ENABLE: { bit: 1 }
      ON_DEVICE: { bit: 2 }
      ON_DEVICE_DEFAULT: { bit: 3 }
      DISCARD_EVENTS: { bit: 4 }
      PRIORITY_LOW: { bit: 5 }
      PRIORITY_HIGH: { bit: 6 }
      SUBMISSION_BATCHED: { bit: 7 }
      SUBMISSION_IMMEDIATE: { bit: 8 }
      USE_DEFAULT_STREAM: { bit: 9 }
      SYNC_WITH_DEFAULT_STREAM: { bit: 10 }

structs:
  queue_properties:
    base: base_properties
    tag: 14
    fields:
      flags: queue_flags

  queue_index_properties:
    base: base_properties
    tag: 15
    extends: queue_properties
    fields:
      computeIndex: u32

  queue_native_desc:
    base: base_desc
    tag: 25
    extends: queue_native_properties
    fields:
      pNativeData: { type: address, optional: true }

  queue_native_properties:
    base: base_properties
    tag: 18
    fields:
      isNativeHandleOwned: bool

functions:
  QueueGetInfo:
    params:
      hQueue: queue
      propName: queue_info
      propSize: usize
      pPropValue: { type: bytes, dir: out, optional: true, len: propSize, typed_by: propName }
      pPropSizeRet: { type: usize, dir: out, optional: true, total_of: pPropValue }
    rules:
      INVALID_SIZE: propSize == 0 and pPropValue != null
      INVALID_NULL_POINTER:
        - propSize != 0 and pPropValue == null
        - pPropValue == null and pPropSizeRet == null
    errors: { UNSUPPORTED_ENUMERATION: "", OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "" }

  QueueCreate:
    params:
      hContext: context
      hDevice: device
      pProperties: { type: ref queue_properties, optional: true }
      phQueue: { type: queue, dir: out, owns: new }
    rules:
      INVALID_QUEUE_PROPERTIES:
        - pProperties.flags has PRIORITY_HIGH and pProperties.flags has PRIORITY_LOW
        - pProperties.flags has SUBMISSION_BATCHED and pProperties.flags has SUBMISSION_IMMEDIATE
    errors: { OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "" }

  QueueRetain:
    params: { hQueue: { type: queue, owns: retain } }
    errors: { OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "" }

  QueueRelease:
    params: { hQueue: { type: queue, owns: release } }
    errors: { OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "" }

  QueueGetNativeHandle:
    params:
      hQueue: queue
      pDesc: { type: mut queue_native_desc, optional: true }
      phNativeQueue: { type: native_handle, dir: out }
    errors: { UNSUPPORTED_FEATURE: "" }

  QueueCreateWithNativeHandle:
    params:
      hNativeQueue: { type: native_handle, unchecked: true }
      hContext: context
      hDevice: { type: device, optional: true }
      pProperties: { type: ref queue_native_properties, optional: true }
      phQueue: { type: queue, dir: out, owns: new }
    errors: { UNSUPPORTED_FEATURE: "" }

  QueueFinish:
    params: { hQueue: queue }
    errors: { OUT_OF_HOST_MEMORY: "" }

  QueueFlush:
    params: { hQueue: queue }
    errors: { OUT_OF_HOST_MEMORY: "" }
