# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  kernel_info:
    values:
      FUNCTION_NAME: { value: 0, type: string }
      NUM_ARGS: { value: 1, type: u32 }
      REFERENCE_COUNT: { value: 2, type: u32, role: reference_count }
      CONTEXT: { value: 3, type: context }
      PROGRAM: { value: 4, type: program }
      ATTRIBUTES: { value: 5, type: string }
      NUM_REGS: { value: 6, type: u32, optional: true }
      SPILL_MEM_SIZE: { value: 7, type: list u32, optional: true }

  kernel_group_info:
    values:
      GLOBAL_WORK_SIZE: { value: 0, type: array 3 usize, optional: true }
      WORK_GROUP_SIZE: { value: 1, type: usize }
      COMPILE_WORK_GROUP_SIZE: { value: 2, type: array 3 usize }
      LOCAL_MEM_SIZE: { value: 3, type: usize }
      PREFERRED_WORK_GROUP_SIZE_MULTIPLE: { value: 4, type: usize }
      PRIVATE_MEM_SIZE: { value: 5, type: usize }
      COMPILE_MAX_WORK_GROUP_SIZE: { value: 6, type: array 3 usize, optional: true }
      COMPILE_MAX_LINEAR_WORK_GROUP_SIZE: { value: 7, type: usize, optional: true }

  kernel_sub_group_info:
    values:
      MAX_SUB_GROUP_SIZE: { value: 0, type: u32 }
      MAX_NUM_SUB_GROUPS: { value: 1, type: u32 }
      COMPILE_NUM_SUB_GROUPS: { value: 2, type: u32 }
      SUB_GROUP_SIZE_INTEL: { value: 3, type: u32 }

  kernel_cache_config:
    values:
      DEFAULT: { value: 0 }
      LARGE_SLM: { value: 1 }
      LARGE_DATA: { value: 2 }

  kernel_exec_info:
    values:
      USM_INDIRECT_ACCESS: { value: 0, type: boolean }
      USM_PTRS: { value: 1, type: list address }
      CACHE_CONFIG: { value: 2, type: kernel_cache_config }

structs:
  kernel_arg_value_properties:
    base: base_properties
    tag: 32

  kernel_arg_local_properties:
    base: base_properties
    tag: 33

  kernel_arg_pointer_properties:
    base: base_properties
    tag: 29

  kernel_exec_info_properties:
    base: base_properties
    tag: 31

  kernel_arg_sampler_properties:
    base: base_properties
    tag: 30

  kernel_arg_mem_obj_properties:
    base: base_properties
    tag: 27
    fields:
      memoryAccess: mem_flags

  kernel_native_properties:
    base: base_properties
    tag: 17
    fields:
      isNativeHandleOwned: bool

functions:
  KernelCreate:
    params: { hProgram: program, pKernelName: string, phKernel: { type: kernel, dir: out, owns: new } }
    errors: { INVALID_KERNEL_NAME: "" }

  KernelGetInfo:
    params:
      hKernel: kernel
      propName: kernel_info
      propSize: usize
      pPropValue: { type: bytes, dir: out, optional: true, len: propSize, typed_by: propName }
      pPropSizeRet: { type: usize, dir: out, optional: true, total_of: pPropValue }
    rules:
      INVALID_SIZE: propSize == 0 and pPropValue != null
      INVALID_NULL_POINTER:
        - propSize != 0 and pPropValue == null
        - pPropValue == null and pPropSizeRet == null
    errors: { UNSUPPORTED_ENUMERATION: "", OUT_OF_RESOURCES: "", OUT_OF_HOST_MEMORY: "" }

  KernelGetGroupInfo:
    params:
      hKernel: kernel
      hDevice: device
      propName: kernel_group_info
      propSize: usize
      pPropValue: { type: bytes, dir: out, optional: true, len: propSize, typed_by: propName }
      pPropSizeRet: { type: usize, dir: out, optional: true, total_of: pPropValue }

  KernelGetSubGroupInfo:
    params:
      hKernel: kernel
      hDevice: device
      propName: kernel_sub_group_info
      propSize: usize
      pPropValue: { type: bytes, dir: out, optional: true, len: propSize, typed_by: propName }
      pPropSizeRet: { type: usize, dir: out, optional: true, total_of: pPropValue }

  KernelRetain:
    params: { hKernel: { type: kernel, owns: retain } }

  KernelRelease:
    params: { hKernel: { type: kernel, owns: release } }

  KernelSetExecInfo:
    params:
      hKernel: kernel
      propName: kernel_exec_info
      propSize: usize
      pProperties: { type: ref kernel_exec_info_properties, optional: true }
      pPropValue: { type: bytes, len: propSize, typed_by: propName }

  KernelSetSpecializationConstants:
    params: { hKernel: kernel, count: u32, pSpecConstants: ref specialization_constant_info }
    rules:
      INVALID_SIZE: count == 0
    errors: { UNSUPPORTED_FEATURE: "", INVALID_VALUE: "", INVALID_SPEC_ID: "" }

  KernelGetNativeHandle:
    params: { hKernel: kernel, phNativeKernel: { type: native_handle, dir: out } }
    errors: { UNSUPPORTED_FEATURE: "" }

  KernelCreateWithNativeHandle:
    params:
      hNativeKernel: { type: native_handle, unchecked: true }
      hContext: context
      hProgram: { type: program, optional: true }
      pProperties: { type: ref kernel_native_properties, optional: true }
      phKernel: { type: kernel, dir: out, owns: new }
    errors: { UNSUPPORTED_FEATURE: "" }

  KernelGetSuggestedLocalWorkSize:
    params:
      hKernel: kernel
      hQueue: queue
      numWorkDim: u32
      pGlobalWorkOffset: ref usize
      pGlobalWorkSize: ref usize
      pSuggestedLocalWorkSize: { type: usize, dir: out }
    errors: { UNSUPPORTED_FEATURE: "" }

  KernelGetSuggestedLocalWorkSizeWithArgs:
    params:
      hKernel: kernel
      hQueue: queue
      numWorkDim: u32
      pGlobalWorkOffset: ref usize
      pGlobalWorkSize: ref usize
      numArgs: u32
      pArgs: { type: exp_kernel_arg_properties, optional: true, len: numArgs }
      pSuggestedLocalWorkSize: { type: usize, dir: out }
    rules:
      INVALID_NULL_POINTER: pArgs == null and numArgs > 0
    errors: { UNSUPPORTED_FEATURE: "" }

  KernelSuggestMaxCooperativeGroupCount:
    params:
      hKernel: kernel
      hDevice: device
      workDim: u32
      pLocalWorkSize: ref usize
      dynamicSharedMemorySize: usize
      pGroupCountRet: { type: u32, dir: out }
    rules:
      INVALID_WORK_DIMENSION: [workDim < 1, workDim > 3]
    errors: { UNSUPPORTED_FEATURE: "" }
