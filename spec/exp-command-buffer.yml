# yaml-language-server: $schema=../generated/schema/topic.schema.json
aliases:
  exp_command_buffer_sync_point: { type: u32 }

handles:
  exp_command_buffer: {}
  exp_command_buffer_command: {}

enums:
  device_info:
    extend: true
    values:
      COMMAND_BUFFER_SUPPORT_EXP: { value: 0x1000, type: boolean }
      COMMAND_BUFFER_UPDATE_CAPABILITIES_EXP:
        value: 0x1001
        type: device_command_buffer_update_capability_flags
      COMMAND_BUFFER_EVENT_SUPPORT_EXP: { value: 0x1002, type: boolean }
      COMMAND_BUFFER_SUBGRAPH_SUPPORT_EXP: { value: 0x1003, type: boolean }

  result:
    extend: true
    values:
      ERROR_INVALID_COMMAND_BUFFER_EXP: { value: 0x1000 }
      ERROR_INVALID_COMMAND_BUFFER_SYNC_POINT_EXP: { value: 0x1001 }
      ERROR_INVALID_COMMAND_BUFFER_SYNC_POINT_WAIT_LIST_EXP: { value: 0x1002 }
      ERROR_INVALID_COMMAND_BUFFER_COMMAND_HANDLE_EXP: { value: 0x1003 }

  command:
    extend: true
    values:
      ENQUEUE_COMMAND_BUFFER_EXP: { value: 0x1000 }

  exp_command_buffer_info:
    values:
      REFERENCE_COUNT: { value: 0, type: u32, role: reference_count }
      DESCRIPTOR: { value: 1, type: exp_command_buffer_desc }

  exp_command_buffer_command_info:
    values:
      REFERENCE_COUNT: { value: 0, type: u32, role: reference_count }

flags:
  device_command_buffer_update_capability_flags:
    values:
      KERNEL_ARGUMENTS: { bit: 0 }
      LOCAL_WORK_SIZE: { bit: 1 }
      GLOBAL_WORK_SIZE: { bit: 2 }
      GLOBAL_WORK_OFFSET: { bit: 3 }
      KERNEL_HANDLE: { bit: 4 }
      EVENTS: { bit: 5 }

structs:
  exp_command_buffer_desc:
    base: base_desc
    tag: 0x1000
    fields:
      isUpdatable: boolean
      isInOrder: boolean
      enableProfiling: boolean

  exp_command_buffer_update_memobj_arg_desc:
    base: base_desc
    tag: 0x1002
    fields:
      argIndex: u32
      pProperties: { type: ref kernel_arg_mem_obj_properties, optional: true }
      hNewMemObjArg: { type: mem, optional: true }

  exp_command_buffer_update_pointer_arg_desc:
    base: base_desc
    tag: 0x1003
    fields:
      argIndex: u32
      pProperties: { type: ref kernel_arg_pointer_properties, optional: true }
      pNewPointerArg: { type: const address, optional: true }

  exp_command_buffer_update_value_arg_desc:
    base: base_desc
    tag: 0x1004
    fields:
      argIndex: u32
      argSize: usize
      pProperties: { type: ref kernel_arg_value_properties, optional: true }
      pNewValueArg: { type: const address, optional: true }

  exp_command_buffer_update_kernel_launch_desc:
    base: base_desc
    tag: 0x1001
    fields:
      hCommand: exp_command_buffer_command
      hNewKernel: { type: kernel, optional: true }
      numNewMemObjArgs: u32
      numNewPointerArgs: u32
      numNewValueArgs: u32
      newWorkDim: u32
      pNewMemObjArgList: { type: exp_command_buffer_update_memobj_arg_desc, optional: true, len: numNewMemObjArgs }
      pNewPointerArgList: { type: exp_command_buffer_update_pointer_arg_desc, optional: true, len: numNewPointerArgs }
      pNewValueArgList: { type: exp_command_buffer_update_value_arg_desc, optional: true, len: numNewValueArgs }
      pNewGlobalWorkOffset: { type: usize, optional: true, len: newWorkDim, const: false }
      pNewGlobalWorkSize: { type: usize, optional: true, len: newWorkDim, const: false }
      pNewLocalWorkSize: { type: usize, optional: true, len: newWorkDim, const: false }

callbacks:
  exp_command_buffer_native_command_function:
    params: { pUserData: opaque }

functions:
  CommandBufferCreateExp:
    params:
      hContext: context
      hDevice: device
      pCommandBufferDesc: ref exp_command_buffer_desc
      phCommandBuffer: { type: exp_command_buffer, dir: out, owns: new }
    errors: { UNSUPPORTED_FEATURE: "", OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "" }

  CommandBufferRetainExp:
    params: { hCommandBuffer: { type: exp_command_buffer, owns: retain } }
    errors: { INVALID_COMMAND_BUFFER_EXP: "", OUT_OF_RESOURCES: "", OUT_OF_HOST_MEMORY: "" }

  CommandBufferReleaseExp:
    params: { hCommandBuffer: { type: exp_command_buffer, owns: release } }
    errors: { INVALID_COMMAND_BUFFER_EXP: "", OUT_OF_RESOURCES: "", OUT_OF_HOST_MEMORY: "" }

  CommandBufferFinalizeExp:
    params: { hCommandBuffer: exp_command_buffer }
    errors: { INVALID_COMMAND_BUFFER_EXP: "", OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "" }

  CommandBufferAppendKernelLaunchExp:
    params:
      hCommandBuffer: exp_command_buffer
      hKernel: kernel
      workDim: u32
      pGlobalWorkOffset: { type: ref usize, optional: true }
      pGlobalWorkSize: ref usize
      pLocalWorkSize: { type: ref usize, optional: true }
      numKernelAlternatives: u32
      phKernelAlternatives: { type: kernel, optional: true, len: numKernelAlternatives, const: false }
      numSyncPointsInWaitList: u32
      pSyncPointWaitList: { type: ref exp_command_buffer_sync_point, optional: true }
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      pSyncPoint: { type: exp_command_buffer_sync_point, dir: out, optional: true }
      phEvent: { type: event, dir: out, optional: true, owns: new }
      phCommand: { type: exp_command_buffer_command, dir: out, optional: true, owns: new }
    rules:
      INVALID_VALUE:
        - phKernelAlternatives == null and numKernelAlternatives > 0
        - phKernelAlternatives != null and numKernelAlternatives == 0
      INVALID_COMMAND_BUFFER_SYNC_POINT_WAIT_LIST_EXP:
        - pSyncPointWaitList == null and numSyncPointsInWaitList > 0
        - pSyncPointWaitList != null and numSyncPointsInWaitList == 0
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors:
      INVALID_COMMAND_BUFFER_EXP: ""
      INVALID_WORK_DIMENSION: ""
      INVALID_WORK_GROUP_SIZE: ""
      INVALID_COMMAND_BUFFER_SYNC_POINT_EXP: ""
      UNSUPPORTED_FEATURE: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  CommandBufferAppendKernelLaunchWithArgsExp:
    params:
      hCommandBuffer: exp_command_buffer
      hKernel: kernel
      workDim: u32
      pGlobalWorkOffset: { type: ref usize, optional: true }
      pGlobalWorkSize: ref usize
      pLocalWorkSize: { type: ref usize, optional: true }
      numArgs: u32
      pArgs: { type: exp_kernel_arg_properties, optional: true, len: numArgs }
      numKernelAlternatives: u32
      phKernelAlternatives: { type: kernel, optional: true, len: numKernelAlternatives, const: false }
      numSyncPointsInWaitList: u32
      pSyncPointWaitList: { type: ref exp_command_buffer_sync_point, optional: true }
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      pSyncPoint: { type: exp_command_buffer_sync_point, dir: out, optional: true }
      phEvent: { type: event, dir: out, optional: true, owns: new }
      phCommand: { type: exp_command_buffer_command, dir: out, optional: true, owns: new }
    rules:
      INVALID_VALUE:
        - phKernelAlternatives == null and numKernelAlternatives > 0
        - phKernelAlternatives != null and numKernelAlternatives == 0
      INVALID_COMMAND_BUFFER_SYNC_POINT_WAIT_LIST_EXP:
        - pSyncPointWaitList == null and numSyncPointsInWaitList > 0
        - pSyncPointWaitList != null and numSyncPointsInWaitList == 0
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
      INVALID_NULL_POINTER: pArgs == null and numArgs > 0
    errors:
      INVALID_COMMAND_BUFFER_EXP: ""
      INVALID_WORK_DIMENSION: ""
      INVALID_WORK_GROUP_SIZE: ""
      INVALID_COMMAND_BUFFER_SYNC_POINT_EXP: ""
      UNSUPPORTED_FEATURE: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  CommandBufferAppendUSMMemcpyExp:
    params:
      hCommandBuffer: exp_command_buffer
      pDst: address
      pSrc: const address
      size: usize
      numSyncPointsInWaitList: u32
      pSyncPointWaitList: { type: ref exp_command_buffer_sync_point, optional: true }
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      pSyncPoint: { type: exp_command_buffer_sync_point, dir: out, optional: true }
      phEvent: { type: event, dir: out, optional: true, owns: new }
      phCommand: { type: exp_command_buffer_command, dir: out, optional: true, owns: new }
    rules:
      INVALID_SIZE: size == 0
      INVALID_COMMAND_BUFFER_SYNC_POINT_WAIT_LIST_EXP:
        - pSyncPointWaitList == null and numSyncPointsInWaitList > 0
        - pSyncPointWaitList != null and numSyncPointsInWaitList == 0
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors:
      INVALID_COMMAND_BUFFER_EXP: ""
      INVALID_MEM_OBJECT: ""
      INVALID_COMMAND_BUFFER_SYNC_POINT_EXP: ""
      UNSUPPORTED_FEATURE: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  CommandBufferAppendUSMFillExp:
    params:
      hCommandBuffer: exp_command_buffer
      pMemory: address
      pPattern: const address
      patternSize: usize
      size: usize
      numSyncPointsInWaitList: u32
      pSyncPointWaitList: { type: ref exp_command_buffer_sync_point, optional: true }
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      pSyncPoint: { type: exp_command_buffer_sync_point, dir: out, optional: true }
      phEvent: { type: event, dir: out, optional: true, owns: new }
      phCommand: { type: exp_command_buffer_command, dir: out, optional: true, owns: new }
    rules:
      INVALID_SIZE: [patternSize == 0, size == 0, patternSize > size, size % patternSize != 0]
      INVALID_COMMAND_BUFFER_SYNC_POINT_WAIT_LIST_EXP:
        - pSyncPointWaitList == null and numSyncPointsInWaitList > 0
        - pSyncPointWaitList != null and numSyncPointsInWaitList == 0
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors:
      INVALID_COMMAND_BUFFER_EXP: ""
      INVALID_MEM_OBJECT: ""
      INVALID_COMMAND_BUFFER_SYNC_POINT_EXP: ""
      UNSUPPORTED_FEATURE: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  CommandBufferAppendMemBufferCopyExp:
    params:
      hCommandBuffer: exp_command_buffer
      hSrcMem: mem
      hDstMem: mem
      srcOffset: usize
      dstOffset: usize
      size: usize
      numSyncPointsInWaitList: u32
      pSyncPointWaitList: { type: ref exp_command_buffer_sync_point, optional: true }
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      pSyncPoint: { type: exp_command_buffer_sync_point, dir: out, optional: true }
      phEvent: { type: event, dir: out, optional: true, owns: new }
      phCommand: { type: exp_command_buffer_command, dir: out, optional: true, owns: new }
    rules:
      INVALID_COMMAND_BUFFER_SYNC_POINT_WAIT_LIST_EXP:
        - pSyncPointWaitList == null and numSyncPointsInWaitList > 0
        - pSyncPointWaitList != null and numSyncPointsInWaitList == 0
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors:
      INVALID_COMMAND_BUFFER_EXP: ""
      INVALID_COMMAND_BUFFER_SYNC_POINT_EXP: ""
      INVALID_MEM_OBJECT: ""
      UNSUPPORTED_FEATURE: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  CommandBufferAppendMemBufferWriteExp:
    params:
      hCommandBuffer: exp_command_buffer
      hBuffer: mem
      offset: usize
      size: usize
      pSrc: const address
      numSyncPointsInWaitList: u32
      pSyncPointWaitList: { type: ref exp_command_buffer_sync_point, optional: true }
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      pSyncPoint: { type: exp_command_buffer_sync_point, dir: out, optional: true }
      phEvent: { type: event, dir: out, optional: true, owns: new }
      phCommand: { type: exp_command_buffer_command, dir: out, optional: true, owns: new }
    rules:
      INVALID_COMMAND_BUFFER_SYNC_POINT_WAIT_LIST_EXP:
        - pSyncPointWaitList == null and numSyncPointsInWaitList > 0
        - pSyncPointWaitList != null and numSyncPointsInWaitList == 0
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors:
      INVALID_COMMAND_BUFFER_EXP: ""
      INVALID_COMMAND_BUFFER_SYNC_POINT_EXP: ""
      INVALID_MEM_OBJECT: ""
      UNSUPPORTED_FEATURE: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  CommandBufferAppendMemBufferReadExp:
    params:
      hCommandBuffer: exp_command_buffer
      hBuffer: mem
      offset: usize
      size: usize
      pDst: address
      numSyncPointsInWaitList: u32
      pSyncPointWaitList: { type: ref exp_command_buffer_sync_point, optional: true }
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      pSyncPoint: { type: exp_command_buffer_sync_point, dir: out, optional: true }
      phEvent: { type: event, dir: out, optional: true, owns: new }
      phCommand: { type: exp_command_buffer_command, dir: out, optional: true, owns: new }
    rules:
      INVALID_COMMAND_BUFFER_SYNC_POINT_WAIT_LIST_EXP:
        - pSyncPointWaitList == null and numSyncPointsInWaitList > 0
        - pSyncPointWaitList != null and numSyncPointsInWaitList == 0
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors:
      INVALID_COMMAND_BUFFER_EXP: ""
      INVALID_COMMAND_BUFFER_SYNC_POINT_EXP: ""
      INVALID_MEM_OBJECT: ""
      UNSUPPORTED_FEATURE: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  CommandBufferAppendMemBufferCopyRectExp:
    params:
      hCommandBuffer: exp_command_buffer
      hSrcMem: mem
      hDstMem: mem
      srcOrigin: rect_offset
      dstOrigin: rect_offset
      region: rect_region
      srcRowPitch: usize
      srcSlicePitch: usize
      dstRowPitch: usize
      dstSlicePitch: usize
      numSyncPointsInWaitList: u32
      pSyncPointWaitList: { type: ref exp_command_buffer_sync_point, optional: true }
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      pSyncPoint: { type: exp_command_buffer_sync_point, dir: out, optional: true }
      phEvent: { type: event, dir: out, optional: true, owns: new }
      phCommand: { type: exp_command_buffer_command, dir: out, optional: true, owns: new }
    rules:
      INVALID_COMMAND_BUFFER_SYNC_POINT_WAIT_LIST_EXP:
        - pSyncPointWaitList == null and numSyncPointsInWaitList > 0
        - pSyncPointWaitList != null and numSyncPointsInWaitList == 0
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors:
      INVALID_COMMAND_BUFFER_EXP: ""
      INVALID_COMMAND_BUFFER_SYNC_POINT_EXP: ""
      INVALID_MEM_OBJECT: ""
      UNSUPPORTED_FEATURE: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  CommandBufferAppendMemBufferWriteRectExp:
    params:
      hCommandBuffer: exp_command_buffer
      hBuffer: mem
      bufferOffset: rect_offset
      hostOffset: rect_offset
      region: rect_region
      bufferRowPitch: usize
      bufferSlicePitch: usize
      hostRowPitch: usize
      hostSlicePitch: usize
      pSrc: address
      numSyncPointsInWaitList: u32
      pSyncPointWaitList: { type: ref exp_command_buffer_sync_point, optional: true }
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      pSyncPoint: { type: exp_command_buffer_sync_point, dir: out, optional: true }
      phEvent: { type: event, dir: out, optional: true, owns: new }
      phCommand: { type: exp_command_buffer_command, dir: out, optional: true, owns: new }
    rules:
      INVALID_COMMAND_BUFFER_SYNC_POINT_WAIT_LIST_EXP:
        - pSyncPointWaitList == null and numSyncPointsInWaitList > 0
        - pSyncPointWaitList != null and numSyncPointsInWaitList == 0
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors:
      INVALID_COMMAND_BUFFER_EXP: ""
      INVALID_COMMAND_BUFFER_SYNC_POINT_EXP: ""
      INVALID_MEM_OBJECT: ""
      UNSUPPORTED_FEATURE: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  CommandBufferAppendMemBufferReadRectExp:
    params:
      hCommandBuffer: exp_command_buffer
      hBuffer: mem
      bufferOffset: rect_offset
      hostOffset: rect_offset
      region: rect_region
      bufferRowPitch: usize
      bufferSlicePitch: usize
      hostRowPitch: usize
      hostSlicePitch: usize
      pDst: address
      numSyncPointsInWaitList: u32
      pSyncPointWaitList: { type: ref exp_command_buffer_sync_point, optional: true }
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      pSyncPoint: { type: exp_command_buffer_sync_point, dir: out, optional: true }
      phEvent: { type: event, dir: out, optional: true }
      phCommand: { type: exp_command_buffer_command, dir: out, optional: true }
    rules:
      INVALID_COMMAND_BUFFER_SYNC_POINT_WAIT_LIST_EXP:
        - pSyncPointWaitList == null and numSyncPointsInWaitList > 0
        - pSyncPointWaitList != null and numSyncPointsInWaitList == 0
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors:
      INVALID_COMMAND_BUFFER_EXP: ""
      INVALID_COMMAND_BUFFER_SYNC_POINT_EXP: ""
      INVALID_MEM_OBJECT: ""
      UNSUPPORTED_FEATURE: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  CommandBufferAppendMemBufferFillExp:
    params:
      hCommandBuffer: exp_command_buffer
      hBuffer: mem
      pPattern: const address
      patternSize: usize
      offset: usize
      size: usize
      numSyncPointsInWaitList: u32
      pSyncPointWaitList: { type: ref exp_command_buffer_sync_point, optional: true }
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      pSyncPoint: { type: exp_command_buffer_sync_point, dir: out, optional: true }
      phEvent: { type: event, dir: out, optional: true, owns: new }
      phCommand: { type: exp_command_buffer_command, dir: out, optional: true, owns: new }
    rules:
      INVALID_COMMAND_BUFFER_SYNC_POINT_WAIT_LIST_EXP:
        - pSyncPointWaitList == null and numSyncPointsInWaitList > 0
        - pSyncPointWaitList != null and numSyncPointsInWaitList == 0
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors:
      INVALID_COMMAND_BUFFER_EXP: ""
      INVALID_COMMAND_BUFFER_SYNC_POINT_EXP: ""
      INVALID_MEM_OBJECT: ""
      INVALID_SIZE: ""
      UNSUPPORTED_FEATURE: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  CommandBufferAppendUSMPrefetchExp:
    params:
      hCommandBuffer: exp_command_buffer
      pMemory: const address
      size: usize
      flags: usm_migration_flags
      numSyncPointsInWaitList: u32
      pSyncPointWaitList: { type: ref exp_command_buffer_sync_point, optional: true }
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      pSyncPoint: { type: exp_command_buffer_sync_point, dir: out, optional: true }
      phEvent: { type: event, dir: out, optional: true, owns: new }
      phCommand: { type: exp_command_buffer_command, dir: out, optional: true, owns: new }
    rules:
      INVALID_COMMAND_BUFFER_SYNC_POINT_WAIT_LIST_EXP:
        - pSyncPointWaitList == null and numSyncPointsInWaitList > 0
        - pSyncPointWaitList != null and numSyncPointsInWaitList == 0
      INVALID_SIZE: size == 0
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors:
      INVALID_COMMAND_BUFFER_EXP: ""
      INVALID_COMMAND_BUFFER_SYNC_POINT_EXP: ""
      INVALID_MEM_OBJECT: ""
      UNSUPPORTED_FEATURE: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  CommandBufferAppendUSMAdviseExp:
    params:
      hCommandBuffer: exp_command_buffer
      pMemory: const address
      size: usize
      advice: usm_advice_flags
      numSyncPointsInWaitList: u32
      pSyncPointWaitList: { type: ref exp_command_buffer_sync_point, optional: true }
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      pSyncPoint: { type: exp_command_buffer_sync_point, dir: out, optional: true }
      phEvent: { type: event, dir: out, optional: true, owns: new }
      phCommand: { type: exp_command_buffer_command, dir: out, optional: true, owns: new }
    rules:
      INVALID_COMMAND_BUFFER_SYNC_POINT_WAIT_LIST_EXP:
        - pSyncPointWaitList == null and numSyncPointsInWaitList > 0
        - pSyncPointWaitList != null and numSyncPointsInWaitList == 0
      INVALID_SIZE: size == 0
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors:
      INVALID_COMMAND_BUFFER_EXP: ""
      INVALID_COMMAND_BUFFER_SYNC_POINT_EXP: ""
      INVALID_MEM_OBJECT: ""
      UNSUPPORTED_FEATURE: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  CommandBufferAppendNativeCommandExp:
    params:
      hCommandBuffer: exp_command_buffer
      pfnNativeCommand: exp_command_buffer_native_command_function
      pData: { type: opaque, optional: true, data_of: pfnNativeCommand }
      hChildCommandBuffer: { type: exp_command_buffer, optional: true }
      numSyncPointsInWaitList: u32
      pSyncPointWaitList: { type: ref exp_command_buffer_sync_point, optional: true }
      pSyncPoint: { type: exp_command_buffer_sync_point, dir: out, optional: true }
    rules:
      INVALID_COMMAND_BUFFER_SYNC_POINT_WAIT_LIST_EXP:
        - pSyncPointWaitList == null and numSyncPointsInWaitList > 0
        - pSyncPointWaitList != null and numSyncPointsInWaitList == 0
    errors:
      INVALID_COMMAND_BUFFER_EXP: ""
      INVALID_COMMAND_BUFFER_SYNC_POINT_EXP: ""
      INVALID_MEM_OBJECT: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  EnqueueCommandBufferExp:
    params:
      hQueue: queue
      hCommandBuffer: exp_command_buffer
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors: { INVALID_COMMAND_BUFFER_EXP: "", OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "" }

  CommandBufferUpdateKernelLaunchExp:
    params:
      hCommandBuffer: exp_command_buffer
      numKernelUpdates: u32
      pUpdateKernelLaunch: { type: exp_command_buffer_update_kernel_launch_desc, len: numKernelUpdates }
    rules:
      INVALID_SIZE: numKernelUpdates == 0
    errors:
      INVALID_COMMAND_BUFFER_EXP: ""
      UNSUPPORTED_FEATURE: ""
      INVALID_OPERATION: ""
      INVALID_COMMAND_BUFFER_COMMAND_HANDLE_EXP: ""
      INVALID_MEM_OBJECT: ""
      INVALID_KERNEL_ARGUMENT_INDEX: ""
      INVALID_KERNEL_ARGUMENT_SIZE: ""
      INVALID_WORK_DIMENSION: ""
      INVALID_WORK_GROUP_SIZE: ""
      INVALID_VALUE: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  CommandBufferUpdateSignalEventExp:
    params: { hCommand: exp_command_buffer_command, phSignalEvent: { type: event, dir: out, owns: new } }
    errors:
      UNSUPPORTED_FEATURE: ""
      INVALID_OPERATION: ""
      INVALID_COMMAND_BUFFER_COMMAND_HANDLE_EXP: ""
      INVALID_VALUE: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  CommandBufferUpdateWaitEventsExp:
    params:
      hCommand: exp_command_buffer_command
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors:
      UNSUPPORTED_FEATURE: ""
      INVALID_OPERATION: ""
      INVALID_COMMAND_BUFFER_COMMAND_HANDLE_EXP: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  CommandBufferGetInfoExp:
    params:
      hCommandBuffer: exp_command_buffer
      propName: exp_command_buffer_info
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
      INVALID_COMMAND_BUFFER_EXP: ""
      OUT_OF_RESOURCES: ""
      OUT_OF_HOST_MEMORY: ""

  CommandBufferGetNativeHandleExp:
    params: { hCommandBuffer: exp_command_buffer, phNativeCommandBuffer: { type: native_handle, dir: out } }
    errors: { UNSUPPORTED_FEATURE: "" }
