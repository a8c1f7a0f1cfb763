# yaml-language-server: $schema=../generated/schema/topic.schema.json
constants:
  DEVICE_BINARY_TARGET_UNKNOWN: { text: "<unknown>" }
  DEVICE_BINARY_TARGET_SPIRV32: { text: spir }
  DEVICE_BINARY_TARGET_SPIRV64: { text: spir64 }
  DEVICE_BINARY_TARGET_SPIRV64_X86_64: { text: spir64_x86_64 }
  DEVICE_BINARY_TARGET_SPIRV64_GEN: { text: spir64_gen }
  DEVICE_BINARY_TARGET_SPIRV64_FPGA: { text: spir64_fpga }
  DEVICE_BINARY_TARGET_NVPTX64: { text: nvptx64 }
  DEVICE_BINARY_TARGET_AMDGCN: { text: amdgcn }
  DEVICE_BINARY_TARGET_NATIVE_CPU: { text: native_cpu }

enums:
  device_type:
    values:
      DEFAULT: { value: 1 }
      ALL: { value: 2 }
      GPU: { value: 3 }
      CPU: { value: 4 }
      FPGA: { value: 5 }
      MCA: { value: 6 }
      VPU: { value: 7 }
      CUSTOM: { value: 8 }

  device_info:
    values:
      TYPE: { value: 0, type: device_type }
      VENDOR_ID: { value: 1, type: u32 }
      DEVICE_ID: { value: 2, type: u32, optional: true }
      MAX_COMPUTE_UNITS: { value: 3, type: u32 }
      MAX_WORK_ITEM_DIMENSIONS: { value: 4, type: u32 }
      MAX_WORK_ITEM_SIZES: { value: 5, type: list usize }
      MAX_WORK_GROUP_SIZE: { value: 6, type: usize }
      SINGLE_FP_CONFIG: { value: 7, type: device_fp_capability_flags }
      HALF_FP_CONFIG: { value: 8, type: device_fp_capability_flags }
      DOUBLE_FP_CONFIG: { value: 9, type: device_fp_capability_flags }
      QUEUE_PROPERTIES: { value: 10, type: queue_flags }
      PREFERRED_VECTOR_WIDTH_CHAR: { value: 11, type: u32 }
      PREFERRED_VECTOR_WIDTH_SHORT: { value: 12, type: u32 }
      PREFERRED_VECTOR_WIDTH_INT: { value: 13, type: u32 }
      PREFERRED_VECTOR_WIDTH_LONG: { value: 14, type: u32 }
      PREFERRED_VECTOR_WIDTH_FLOAT: { value: 15, type: u32 }
      PREFERRED_VECTOR_WIDTH_DOUBLE: { value: 16, type: u32 }
      PREFERRED_VECTOR_WIDTH_HALF: { value: 17, type: u32 }
      NATIVE_VECTOR_WIDTH_CHAR: { value: 18, type: u32 }
      NATIVE_VECTOR_WIDTH_SHORT: { value: 19, type: u32 }
      NATIVE_VECTOR_WIDTH_INT: { value: 20, type: u32 }
      NATIVE_VECTOR_WIDTH_LONG: { value: 21, type: u32 }
      NATIVE_VECTOR_WIDTH_FLOAT: { value: 22, type: u32 }
      NATIVE_VECTOR_WIDTH_DOUBLE: { value: 23, type: u32 }
      NATIVE_VECTOR_WIDTH_HALF: { value: 24, type: u32 }
      MAX_CLOCK_FREQUENCY: { value: 25, type: u32 }
      MEMORY_CLOCK_RATE: { value: 26, type: u32, optional: true }
      ADDRESS_BITS: { value: 27, type: u32 }
      MAX_MEM_ALLOC_SIZE: { value: 28, type: u64 }
      IMAGE_SUPPORT: { value: 29, type: boolean }
      MAX_READ_IMAGE_ARGS: { value: 30, type: u32 }
      MAX_WRITE_IMAGE_ARGS: { value: 31, type: u32 }
      MAX_READ_WRITE_IMAGE_ARGS: { value: 32, type: u32, optional: true }
      IMAGE2D_MAX_WIDTH: { value: 33, type: usize }
      IMAGE2D_MAX_HEIGHT: { value: 34, type: usize }
      IMAGE3D_MAX_WIDTH: { value: 35, type: usize }
      IMAGE3D_MAX_HEIGHT: { value: 36, type: usize }
      IMAGE3D_MAX_DEPTH: { value: 37, type: usize }
      IMAGE_MAX_BUFFER_SIZE: { value: 38, type: usize }
      IMAGE_MAX_ARRAY_SIZE: { value: 39, type: usize }
      MAX_SAMPLERS: { value: 40, type: u32 }
      MAX_PARAMETER_SIZE: { value: 41, type: usize }
      MEM_BASE_ADDR_ALIGN: { value: 42, type: u32 }
      GLOBAL_MEM_CACHE_TYPE: { value: 43, type: device_mem_cache_type }
      GLOBAL_MEM_CACHELINE_SIZE: { value: 44, type: u32 }
      GLOBAL_MEM_CACHE_SIZE: { value: 45, type: u64 }
      GLOBAL_MEM_SIZE: { value: 46, type: u64 }
      GLOBAL_MEM_FREE: { value: 47, type: u64, optional: true }
      MAX_CONSTANT_BUFFER_SIZE: { value: 48, type: u64 }
      MAX_CONSTANT_ARGS: { value: 49, type: u32 }
      LOCAL_MEM_TYPE: { value: 50, type: device_local_mem_type }
      LOCAL_MEM_SIZE: { value: 51, type: u64 }
      ERROR_CORRECTION_SUPPORT: { value: 52, type: boolean }
      HOST_UNIFIED_MEMORY: { value: 53, type: boolean }
      PROFILING_TIMER_RESOLUTION: { value: 54, type: usize }
      ENDIAN_LITTLE: { value: 55, type: boolean }
      AVAILABLE: { value: 56, type: boolean }
      COMPILER_AVAILABLE: { value: 57, type: boolean }
      LINKER_AVAILABLE: { value: 58, type: boolean }
      EXECUTION_CAPABILITIES: { value: 59, type: device_exec_capability_flags }
      QUEUE_ON_DEVICE_PROPERTIES: { value: 60, type: queue_flags }
      QUEUE_ON_HOST_PROPERTIES: { value: 61, type: queue_flags }
      BUILT_IN_KERNELS: { value: 62, type: string }
      PLATFORM: { value: 63, type: platform }
      REFERENCE_COUNT: { value: 64, type: u32, role: reference_count }
      IL_VERSION: { value: 65, type: string, optional: true }
      NAME: { value: 66, type: string }
      VENDOR: { value: 67, type: string }
      DRIVER_VERSION: { value: 68, type: string }
      PROFILE: { value: 69, type: string }
      VERSION: { value: 70, type: string }
      BACKEND_RUNTIME_VERSION: { value: 71, type: string }
      EXTENSIONS: { value: 72, type: string }
      PRINTF_BUFFER_SIZE: { value: 73, type: usize }
      PREFERRED_INTEROP_USER_SYNC: { value: 74, type: boolean }
      PARENT_DEVICE: { value: 75, type: device }
      SUPPORTED_PARTITIONS: { value: 76, type: list device_partition }
      PARTITION_MAX_SUB_DEVICES: { value: 77, type: u32 }
      PARTITION_AFFINITY_DOMAIN: { value: 78, type: device_affinity_domain_flags }
      PARTITION_TYPE: { value: 79, type: list device_partition_property }
      MAX_NUM_SUB_GROUPS: { value: 80, type: u32 }
      SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS: { value: 81, type: boolean }
      SUB_GROUP_SIZES_INTEL: { value: 82, type: list u32 }
      USM_HOST_SUPPORT: { value: 83, type: device_usm_access_capability_flags }
      USM_DEVICE_SUPPORT: { value: 84, type: device_usm_access_capability_flags }
      USM_SINGLE_SHARED_SUPPORT: { value: 85, type: device_usm_access_capability_flags }
      USM_CROSS_SHARED_SUPPORT: { value: 86, type: device_usm_access_capability_flags }
      USM_SYSTEM_SHARED_SUPPORT: { value: 87, type: device_usm_access_capability_flags }
      UUID: { value: 88, type: list u8, optional: true }
      PCI_ADDRESS: { value: 89, type: string, optional: true }
      GPU_EU_COUNT: { value: 90, type: u32, optional: true }
      GPU_EU_SIMD_WIDTH: { value: 91, type: u32, optional: true }
      GPU_EU_SLICES: { value: 92, type: u32, optional: true }
      GPU_EU_COUNT_PER_SUBSLICE: { value: 93, type: u32, optional: true }
      GPU_SUBSLICES_PER_SLICE: { value: 94, type: u32, optional: true }
      GPU_HW_THREADS_PER_EU: { value: 95, type: u32, optional: true }
      MAX_MEMORY_BANDWIDTH: { value: 96, type: u64, optional: true }
      IMAGE_SRGB: { value: 97, type: boolean }
      BUILD_ON_SUBDEVICE: { value: 98, type: boolean }
      ATOMIC_64: { value: 99, type: boolean }
      ATOMIC_MEMORY_ORDER_CAPABILITIES: { value: 100, type: memory_order_capability_flags }
      ATOMIC_MEMORY_SCOPE_CAPABILITIES: { value: 101, type: memory_scope_capability_flags }
      ATOMIC_FENCE_ORDER_CAPABILITIES: { value: 102, type: memory_order_capability_flags }
      ATOMIC_FENCE_SCOPE_CAPABILITIES: { value: 103, type: memory_scope_capability_flags }
      BFLOAT16: { value: 104, type: boolean, deprecated: It is kept only for older programs. }
      MAX_COMPUTE_QUEUE_INDICES: { value: 105, type: u32 }
      KERNEL_SET_SPECIALIZATION_CONSTANTS: { value: 106, type: boolean }
      MEMORY_BUS_WIDTH: { value: 107, type: u32, optional: true }
      MAX_WORK_GROUPS_3D: { value: 108, type: array 3 usize }
      ASYNC_BARRIER: { value: 109, type: boolean }
      MEM_CHANNEL_SUPPORT: { value: 110, type: boolean }
      HOST_PIPE_READ_WRITE_SUPPORT: { value: 111, type: boolean }
      MAX_REGISTERS_PER_WORK_GROUP: { value: 112, type: u32, optional: true }
      IP_VERSION: { value: 113, type: u32, optional: true }
      VIRTUAL_MEMORY_SUPPORT: { value: 114, type: boolean }
      ESIMD_SUPPORT: { value: 115, type: boolean }
      COMPONENT_DEVICES: { value: 116, type: list device, optional: true }
      COMPOSITE_DEVICE: { value: 117, type: device, optional: true }
      GLOBAL_VARIABLE_SUPPORT: { value: 118, type: boolean }
      USM_POOL_SUPPORT: { value: 119, type: boolean }
      NUM_COMPUTE_UNITS: { value: 120, type: u32 }
      PROGRAM_SET_SPECIALIZATION_CONSTANTS: { value: 121, type: boolean }
      USE_NATIVE_ASSERT: { value: 122, type: boolean }
      CURRENT_CLOCK_THROTTLE_REASONS: { value: 123, type: device_throttle_reasons_flags, optional: true }
      FAN_SPEED: { value: 124, type: i32, optional: true }
      MIN_POWER_LIMIT: { value: 125, type: i32, optional: true }
      MAX_POWER_LIMIT: { value: 126, type: i32, optional: true }
      BFLOAT16_CONVERSIONS_NATIVE: { value: 127, type: boolean }
      KERNEL_LAUNCH_CAPABILITIES: { value: 128, type: kernel_launch_properties_flags }
      LUID: { value: 129, type: list u8, optional: true }
      NODE_MASK: { value: 130, type: u32, optional: true }
      PREFERRED_VECTOR_WIDTH_LONG_LONG: { value: 131, type: u32 }
      NATIVE_VECTOR_WIDTH_LONG_LONG: { value: 132, type: u32 }
      MAX_WORK_GROUPS: { value: 133, type: usize }
      XE_STACK_COUNT: { value: 134, type: u32, optional: true }
      XE_REGIONS_PER_STACK: { value: 135, type: u32, optional: true }
      XE_CLUSTERS_PER_REGION: { value: 136, type: u32, optional: true }
      XE_CORES_PER_CLUSTER: { value: 137, type: u32, optional: true }
      EUS_PER_XE_CORE: { value: 138, type: u32, optional: true }
      MAX_LANES_PER_HW_THREAD: { value: 139, type: u32, optional: true }

  device_partition:
    values:
      EQUALLY: { value: 0x1086 }
      BY_COUNTS: { value: 0x1087 }
      BY_AFFINITY_DOMAIN: { value: 0x1088 }
      BY_CSLICE: { value: 0x1089 }

  device_mem_cache_type:
    values:
      NONE: { value: 0 }
      READ_ONLY_CACHE: { value: 1 }
      READ_WRITE_CACHE: { value: 2 }

  device_local_mem_type:
    values:
      NONE: { value: 0 }
      LOCAL: { value: 1 }
      GLOBAL: { value: 2 }

flags:
  device_affinity_domain_flags:
    values:
      NUMA: { bit: 0 }
      L4_CACHE: { bit: 1 }
      L3_CACHE: { bit: 2 }
      L2_CACHE: { bit: 3 }
      L1_CACHE: { bit: 4 }
      NEXT_PARTITIONABLE: { bit: 5 }

  device_fp_capability_flags:
    values:
      CORRECTLY_ROUNDED_DIVIDE_SQRT: { bit: 0 }
      ROUND_TO_NEAREST: { bit: 1 }
      ROUND_TO_ZERO: { bit: 2 }
      ROUND_TO_INF: { bit: 3 }
      INF_NAN: { bit: 4 }
      DENORM: { bit: 5 }
      FMA: { bit: 6 }
      SOFT_FLOAT: { bit: 7 }

  device_exec_capability_flags:
    values:
      KERNEL: { bit: 0 }
      NATIVE_KERNEL: { bit: 1 }

  memory_order_capability_flags:
    values:
      RELAXED: { bit: 0 }
      ACQUIRE: { bit: 1 }
      RELEASE: { bit: 2 }
      ACQ_REL: { bit: 3 }
      SEQ_CST: { bit: 4 }

  memory_scope_capability_flags:
    values:
      WORK_ITEM: { bit: 0 }
      SUB_GROUP: { bit: 1 }
      WORK_GROUP: { bit: 2 }
      DEVICE: { bit: 3 }
      SYSTEM: { bit: 4 }

  device_usm_access_capability_flags:
    values:
      ACCESS: { bit: 0 }
      ATOMIC_ACCESS: { bit: 1 }
      CONCURRENT_ACCESS: { bit: 2 }
      ATOMIC_CONCURRENT_ACCESS: { bit: 3 }

  device_throttle_reasons_flags:
    values:
      POWER_CAP: { bit: 0 }
      CURRENT_LIMIT: { bit: 1 }
      THERMAL_LIMIT: { bit: 2 }
      PSU_ALERT: { bit: 3 }
      SW_RANGE: { bit: 4 }
      HW_RANGE: { bit: 5 }
      OTHER: { bit: 6 }

  kernel_launch_properties_flags:
    reserved_bits: [4, 5, 6]
    values:
      COOPERATIVE: { bit: 0 }
      CLUSTER_DIMENSION: { bit: 1 }
      WORK_GROUP_MEMORY: { bit: 2 }
      OPPORTUNISTIC_QUEUE_SERIALIZE: { bit: 3 }

structs:
  device_binary:
    base: base_desc
    tag: 12
    fields:
      pDeviceTargetSpec: string

  device_partition_property:
    fields:
      type: device_partition
      value: { type: device_partition_value, tagged_by: type }

  device_partition_properties:
    base: base_properties
    tag: 26
    fields:
      pProperties: ref device_partition_property
      PropCount: usize

  device_native_properties:
    base: base_properties
    tag: 22
    fields:
      isNativeHandleOwned: bool

unions:
  device_partition_value:
    fields:
      equally: { type: u32, when: EQUALLY }
      count: { type: u32, when: BY_COUNTS }
      affinity_domain: { type: device_affinity_domain_flags, when: BY_AFFINITY_DOMAIN }

functions:
  DeviceGet:
    params:
      hPlatform: platform
      DeviceType: device_type
      NumEntries: u32
      phDevices: { type: device, dir: out, optional: true, len: NumEntries, owns: new }
      pNumDevices: { type: u32, dir: out, optional: true, total_of: phDevices }
    rules:
      INVALID_SIZE: NumEntries == 0 and phDevices != null
      INVALID_NULL_POINTER: NumEntries > 0 and phDevices == null
    errors: { INVALID_VALUE: "" }

  DeviceGetSelected:
    implemented_by: loader
    params:
      hPlatform: platform
      DeviceType: device_type
      NumEntries: u32
      phDevices: { type: device, dir: out, optional: true, len: NumEntries }
      pNumDevices: { type: u32, dir: out, optional: true, total_of: phDevices }
    errors: { INVALID_VALUE: "" }

  DeviceGetInfo:
    params:
      hDevice: device
      propName: device_info
      propSize: usize
      pPropValue: { type: bytes, dir: out, optional: true, len: propSize, typed_by: propName }
      pPropSizeRet: { type: usize, dir: out, optional: true, total_of: pPropValue }
    rules:
      INVALID_SIZE: propSize == 0 and pPropValue != null
      INVALID_NULL_POINTER:
        - propSize != 0 and pPropValue == null
        - pPropValue == null and pPropSizeRet == null
    errors: { UNSUPPORTED_ENUMERATION: "", OUT_OF_RESOURCES: "", OUT_OF_HOST_MEMORY: "" }

  DeviceRetain:
    params: { hDevice: { type: device, owns: retain } }

  DeviceRelease:
    params: { hDevice: { type: device, owns: release } }

  DevicePartition:
    params:
      hDevice: device
      pProperties: ref device_partition_properties
      NumDevices: u32
      phSubDevices: { type: device, dir: out, optional: true, len: NumDevices }
      pNumDevicesRet: { type: u32, dir: out, optional: true, total_of: phSubDevices }
    errors: { DEVICE_PARTITION_FAILED: "", INVALID_DEVICE_PARTITION_COUNT: "" }

  DeviceSelectBinary:
    params:
      hDevice: device
      pBinaries: ref device_binary
      NumBinaries: u32
      pSelectedBinary: { type: u32, dir: out }
    rules:
      INVALID_SIZE: NumBinaries == 0

  DeviceGetNativeHandle:
    params: { hDevice: device, phNativeDevice: { type: native_handle, dir: out } }
    errors: { UNSUPPORTED_FEATURE: "" }

  DeviceCreateWithNativeHandle:
    params:
      hNativeDevice: { type: native_handle, unchecked: true }
      hAdapter: adapter
      pProperties: { type: ref device_native_properties, optional: true }
      phDevice: { type: device, dir: out, owns: new }
    errors: { UNSUPPORTED_FEATURE: "" }

  DeviceGetGlobalTimestamps:
    params:
      hDevice: device
      pDeviceTimestamp: { type: u64, dir: out, optional: true }
      pHostTimestamp: { type: u64, dir: out, optional: true }
    errors: { UNSUPPORTED_FEATURE: "" }
