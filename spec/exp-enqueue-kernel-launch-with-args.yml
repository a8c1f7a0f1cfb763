# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  exp_kernel_arg_type:
    values:
      VALUE: { value: 0 }
      POINTER: { value: 1 }
      MEM_OBJ: { value: 2 }
      LOCAL: { value: 3 }
      SAMPLER: { value: 4 }

structs:
  exp_kernel_arg_mem_obj_tuple:
    fields:
      hMem: mem
      flags: mem_flags

  exp_kernel_arg_properties:
    base: base_properties
    tag: 0x5000
    fields:
      type: exp_kernel_arg_type
      index: u32
      size: usize
      value: { type: exp_kernel_arg_value, tagged_by: type }

unions:
  exp_kernel_arg_value:
    fields:
      value: { type: const address, when: VALUE }
      pointer: { type: const address, when: POINTER }
      memObjTuple: { type: exp_kernel_arg_mem_obj_tuple, when: MEM_OBJ }
      sampler: { type: sampler, when: SAMPLER }

functions:
  EnqueueKernelLaunchWithArgsExp:
    params:
      hQueue: queue
      hKernel: kernel
      workDim: u32
      pGlobalWorkOffset: { type: ref usize, optional: true }
      pGlobalWorkSize: ref usize
      pLocalWorkSize: { type: ref usize, optional: true }
      numArgs: u32
      pArgs: { type: exp_kernel_arg_properties, optional: true, len: numArgs }
      launchPropList: { type: ref kernel_launch_ext_properties, optional: true }
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
      INVALID_NULL_POINTER: pArgs == null and numArgs > 0
    errors:
      IN_EVENT_LIST_EXEC_STATUS: ""
      INVALID_WORK_DIMENSION: "`pGlobalWorkSize[0] == 0 || (workDim >= 2 && pGlobalWorkSize[1] == 0) || (workDim >= 3 && pGlobalWorkSize[2] == 0)`"
      INVALID_WORK_GROUP_SIZE: "`pLocalWorkSize && (pLocalWorkSize[0] == 0 || (workDim >= 2 && pLocalWorkSize[1] == 0) || (workDim >= 3 && pLocalWorkSize[2] == 0))`"
      INVALID_VALUE: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""
      INVALID_OPERATION: ""
