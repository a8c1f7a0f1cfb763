# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  command:
    values:
      KERNEL_LAUNCH: { value: 0 }
      EVENTS_WAIT: { value: 1 }
      EVENTS_WAIT_WITH_BARRIER: { value: 2 }
      MEM_BUFFER_READ: { value: 3 }
      MEM_BUFFER_WRITE: { value: 4 }
      MEM_BUFFER_READ_RECT: { value: 5 }
      MEM_BUFFER_WRITE_RECT: { value: 6 }
      MEM_BUFFER_COPY: { value: 7 }
      MEM_BUFFER_COPY_RECT: { value: 8 }
      MEM_BUFFER_FILL: { value: 9 }
      MEM_IMAGE_READ: { value: 10 }
      MEM_IMAGE_WRITE: { value: 11 }
      MEM_IMAGE_COPY: { value: 12 }
      MEM_BUFFER_MAP: { value: 14 }
      MEM_UNMAP: { value: 16 }
      USM_FILL: { value: 17 }
      USM_MEMCPY: { value: 18 }
      USM_PREFETCH: { value: 19 }
      USM_ADVISE: { value: 20 }
      USM_FILL_2D: { value: 21 }
      USM_MEMCPY_2D: { value: 22 }
      DEVICE_GLOBAL_VARIABLE_WRITE: { value: 23 }
      DEVICE_GLOBAL_VARIABLE_READ: { value: 24 }
      READ_HOST_PIPE: { value: 25 }
      WRITE_HOST_PIPE: { value: 26 }

  event_status:
    values:
      COMPLETE: { value: 0 }
      RUNNING: { value: 1 }
      SUBMITTED: { value: 2 }
      QUEUED: { value: 3 }
      ERROR: { value: 4 }

  event_info:
    values:
      COMMAND_QUEUE: { value: 0, type: queue }
      CONTEXT: { value: 1, type: context }
      COMMAND_TYPE: { value: 2, type: command }
      COMMAND_EXECUTION_STATUS: { value: 3, type: event_status }
      REFERENCE_COUNT: { value: 4, type: u32, role: reference_count }

  profiling_info:
    values:
      COMMAND_QUEUED: { value: 0, type: u64, optional: true }
      COMMAND_SUBMIT: { value: 1, type: u64, optional: true }
      COMMAND_START: { value: 2, type: u64, optional: true }
      COMMAND_END: { value: 3, type: u64, optional: true }
      COMMAND_COMPLETE: { value: 4, type: u64, optional: true }

  execution_info:
    values:
      COMPLETE: { value: 0 }
      RUNNING: { value: 1 }
      SUBMITTED: { value: 2 }
      QUEUED: { value: 3 }

structs:
  event_native_properties:
    base: base_properties
    tag: 20
    fields:
      isNativeHandleOwned: bool

callbacks:
  event_callback:
    params: { hEvent: event, execStatus: execution_info, pUserData: opaque }

functions:
  EventGetInfo:
    params:
      hEvent: event
      propName: event_info
      propSize: usize
      pPropValue: { type: bytes, dir: out, optional: true, len: propSize, typed_by: propName }
      pPropSizeRet: { type: usize, dir: out, optional: true, total_of: pPropValue }
    rules:
      INVALID_SIZE: propSize == 0 and pPropValue != null
      INVALID_NULL_POINTER:
        - propSize != 0 and pPropValue == null
        - pPropValue == null and pPropSizeRet == null
    errors: { UNSUPPORTED_ENUMERATION: "", OUT_OF_RESOURCES: "", OUT_OF_HOST_MEMORY: "" }

  EventGetProfilingInfo:
    params:
      hEvent: event
      propName: profiling_info
      propSize: usize
      pPropValue: { type: bytes, dir: out, optional: true, len: propSize, typed_by: propName }
      pPropSizeRet: { type: usize, dir: out, optional: true, total_of: pPropValue }
    rules:
      INVALID_VALUE: pPropValue != null and propSize == 0
    errors:
      PROFILING_INFO_NOT_AVAILABLE: ""
      OUT_OF_RESOURCES: ""
      OUT_OF_HOST_MEMORY: ""
      UNSUPPORTED_ENUMERATION: ""

  EventWait:
    params: { numEvents: u32, phEventWaitList: { type: event, len: numEvents } }
    rules:
      INVALID_VALUE: numEvents == 0
    errors: { IN_EVENT_LIST_EXEC_STATUS: "", OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "" }

  EventRetain:
    params: { hEvent: { type: event, owns: retain } }
    errors: { OUT_OF_RESOURCES: "", OUT_OF_HOST_MEMORY: "" }

  EventRelease:
    params: { hEvent: { type: event, owns: release } }
    errors: { OUT_OF_RESOURCES: "", OUT_OF_HOST_MEMORY: "" }

  EventGetNativeHandle:
    params: { hEvent: event, phNativeEvent: { type: native_handle, dir: out } }
    errors: { UNSUPPORTED_FEATURE: "" }

  EventCreateWithNativeHandle:
    params:
      hNativeEvent: { type: native_handle, unchecked: true }
      hContext: context
      pProperties: { type: ref event_native_properties, optional: true }
      phEvent: { type: event, dir: out, owns: new }
    errors: { UNSUPPORTED_FEATURE: "" }

  EventSetCallback:
    params:
      hEvent: event
      execStatus: execution_info
      pfnNotify: event_callback
      pUserData: { type: opaque, optional: true, data_of: pfnNotify }
    rules:
      UNSUPPORTED_ENUMERATION: execStatus == QUEUED
