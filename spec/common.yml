# yaml-language-server: $schema=../generated/schema/topic.schema.json
macros:
  MAKE_VERSION: { params: [_major, _minor], cases: (( _major << 16 )|( _minor & 0x0000ffff)) }
  MAJOR_VERSION: { params: _ver, cases: ( _ver >> 16 ) }
  MINOR_VERSION: { params: _ver, cases: ( _ver & 0x0000ffff ) }
  APICALL: { cases: [{ body: __cdecl, if: defined(_WIN32) }, ""] }
  APIEXPORT:
    cases:
      - { body: __declspec(dllexport), if: defined(_WIN32) }
      - { body: "__attribute__ ((visibility (\"default\")))", if: __GNUC__ >= 4 }
      - ""
  DLLEXPORT:
    cases:
      - { body: __declspec(dllexport), if: defined(_WIN32) }
      - { body: "__attribute__ ((visibility (\"default\")))", if: __GNUC__ >= 4 }
      - ""
  BIT: { params: _i, cases: ( 1 << _i ) }

aliases:
  boolean: { type: bool8, c_name: ur_bool_t }
  native_handle: { type: uintptr }

handles:
  loader_config: { implemented_by: loader }
  adapter: {}
  platform: { invalid: INVALID_PLATFORM }
  device: { invalid: INVALID_DEVICE }
  context: { invalid: INVALID_CONTEXT }
  event: { invalid: INVALID_EVENT }
  kernel: { invalid: INVALID_KERNEL }
  queue: { invalid: INVALID_QUEUE }

enums:
  result:
    values:
      SUCCESS: { value: 0 }
      ERROR_INVALID_OPERATION: { value: 1 }
      ERROR_INVALID_QUEUE_PROPERTIES: { value: 2 }
      ERROR_INVALID_QUEUE: { value: 3 }
      ERROR_INVALID_VALUE: { value: 4 }
      ERROR_INVALID_CONTEXT: { value: 5 }
      ERROR_INVALID_PLATFORM: { value: 6 }
      ERROR_INVALID_BINARY: { value: 7 }
      ERROR_INVALID_PROGRAM: { value: 8 }
      ERROR_INVALID_SAMPLER: { value: 9 }
      ERROR_INVALID_BUFFER_SIZE: { value: 10 }
      ERROR_INVALID_MEM_OBJECT: { value: 11 }
      ERROR_INVALID_EVENT: { value: 12 }
      ERROR_INVALID_EVENT_WAIT_LIST: { value: 13 }
      ERROR_MISALIGNED_SUB_BUFFER_OFFSET: { value: 14 }
      ERROR_INVALID_WORK_GROUP_SIZE: { value: 15 }
      ERROR_COMPILER_NOT_AVAILABLE: { value: 16 }
      ERROR_PROFILING_INFO_NOT_AVAILABLE: { value: 17 }
      ERROR_DEVICE_NOT_FOUND: { value: 18 }
      ERROR_INVALID_DEVICE: { value: 19 }
      ERROR_DEVICE_LOST: { value: 20 }
      ERROR_DEVICE_REQUIRES_RESET: { value: 21 }
      ERROR_DEVICE_IN_LOW_POWER_STATE: { value: 22 }
      ERROR_DEVICE_PARTITION_FAILED: { value: 23 }
      ERROR_INVALID_DEVICE_PARTITION_COUNT: { value: 24 }
      ERROR_INVALID_WORK_ITEM_SIZE: { value: 25 }
      ERROR_INVALID_WORK_DIMENSION: { value: 26 }
      ERROR_INVALID_KERNEL_ARGS: { value: 27, deprecated: It is kept only for older programs. }
      ERROR_INVALID_KERNEL: { value: 28 }
      ERROR_INVALID_KERNEL_NAME: { value: 29 }
      ERROR_INVALID_KERNEL_ARGUMENT_INDEX: { value: 30 }
      ERROR_INVALID_KERNEL_ARGUMENT_SIZE: { value: 31 }
      ERROR_INVALID_KERNEL_ATTRIBUTE_VALUE: { value: 32 }
      ERROR_INVALID_IMAGE_SIZE: { value: 33 }
      ERROR_INVALID_IMAGE_FORMAT_DESCRIPTOR: { value: 34 }
      ERROR_MEM_OBJECT_ALLOCATION_FAILURE: { value: 35 }
      ERROR_INVALID_PROGRAM_EXECUTABLE: { value: 36 }
      ERROR_UNINITIALIZED: { value: 37 }
      ERROR_OUT_OF_HOST_MEMORY: { value: 38 }
      ERROR_OUT_OF_DEVICE_MEMORY: { value: 39 }
      ERROR_OUT_OF_RESOURCES: { value: 40 }
      ERROR_PROGRAM_BUILD_FAILURE: { value: 41 }
      ERROR_PROGRAM_LINK_FAILURE: { value: 42 }
      ERROR_UNSUPPORTED_VERSION: { value: 43 }
      ERROR_UNSUPPORTED_FEATURE: { value: 44 }
      ERROR_INVALID_ARGUMENT: { value: 45 }
      ERROR_INVALID_NULL_HANDLE: { value: 46 }
      ERROR_HANDLE_OBJECT_IN_USE: { value: 47 }
      ERROR_INVALID_NULL_POINTER: { value: 48 }
      ERROR_INVALID_SIZE: { value: 49 }
      ERROR_UNSUPPORTED_SIZE: { value: 50 }
      ERROR_UNSUPPORTED_ALIGNMENT: { value: 51 }
      ERROR_INVALID_SYNCHRONIZATION_OBJECT: { value: 52 }
      ERROR_INVALID_ENUMERATION: { value: 53 }
      ERROR_UNSUPPORTED_ENUMERATION: { value: 54 }
      ERROR_UNSUPPORTED_IMAGE_FORMAT: { value: 55 }
      ERROR_INVALID_NATIVE_BINARY: { value: 56 }
      ERROR_INVALID_GLOBAL_NAME: { value: 57 }
      ERROR_FUNCTION_ADDRESS_NOT_AVAILABLE: { value: 58 }
      ERROR_INVALID_GROUP_SIZE_DIMENSION: { value: 59 }
      ERROR_INVALID_GLOBAL_WIDTH_DIMENSION: { value: 60 }
      ERROR_PROGRAM_UNLINKED: { value: 61 }
      ERROR_OVERLAPPING_REGIONS: { value: 62 }
      ERROR_INVALID_HOST_PTR: { value: 63 }
      ERROR_INVALID_USM_SIZE: { value: 64 }
      ERROR_OBJECT_ALLOCATION_FAILURE: { value: 65 }
      ERROR_ADAPTER_SPECIFIC: { value: 66 }
      ERROR_LAYER_NOT_PRESENT: { value: 67 }
      ERROR_IN_EVENT_LIST_EXEC_STATUS: { value: 68 }
      ERROR_DEVICE_NOT_AVAILABLE: { value: 69 }
      ERROR_INVALID_SPEC_ID: { value: 70 }
      ERROR_INVALID_GRAPH: { value: 71 }
      ERROR_GRAPH_CAPTURE_UNSUPPORTED: { value: 72 }
      ERROR_GRAPH_CAPTURE_INVALIDATED: { value: 73 }
      ERROR_GRAPH_CAPTURE_MERGE_ATTEMPT: { value: 74 }
      ERROR_COMMAND_LIST_NOT_CAPTURING: { value: 75 }
      ERROR_GRAPH_UNJOINED_FORKS: { value: 76 }
      ERROR_GRAPH_INTERNAL_EVENT: { value: 77 }
      ERROR_UNKNOWN: { value: 0x7ffffffe }

  backend:
    values:
      UNKNOWN: { value: 0 }
      LEVEL_ZERO: { value: 1 }
      OPENCL: { value: 2 }
      CUDA: { value: 3 }
      HIP: { value: 4 }
      NATIVE_CPU: { value: 5 }
      OFFLOAD: { value: 256 }

structs:
  base_properties:
    fields:
      stype: { type: structure_type, role: tag }
      pNext: { type: opaque, optional: true, role: next }

  base_desc:
    fields:
      stype: { type: structure_type, role: tag }
      pNext: { type: const opaque, optional: true, role: next }

  rect_offset:
    fields:
      x: u64
      y: u64
      z: u64

  rect_region:
    fields:
      width: u64
      height: u64
      depth: u64
