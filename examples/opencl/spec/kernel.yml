doc: Kernels, their arguments, and launching them.

handles:
  kernel:
    doc: One function of a program, with the arguments for its next launch.
    c_tag: _cl_kernel
    invalid: INVALID_KERNEL
    keeps: [program]
    # The one kind that threads cannot share: setting an argument takes no lock.
    threads: movable

enums:
  kernel_exec_info:
    doc: What a kernel can be told beside its arguments.
    type: uint
    style: defines
    values:
      SVM_PTRS: { value: 0x11b6, type: list address, doc: The shared virtual memory that it reaches through other pointers than its arguments. }
      SVM_FINE_GRAIN_SYSTEM: { value: 0x11b7, type: cl_bool, doc: Whether it may reach any of the host's memory. }

callbacks:
  native_kernel:
    doc: A function of the host's that a device runs.
    typedef: false
    once: true
    params:
      args: { type: address, optional: true, doc: The driver's copy of its arguments. }

functions:
  CreateKernel:
    doc: Makes a kernel for the function of this name in a program that is built.
    params: { program: program, kernel_name: string }
    with: [errcode]
    returns: { type: kernel, owns: new }
  CreateKernelsInProgram:
    doc: Makes a kernel for each such function.
    name: create_kernels
    params:
      program: program
      num_kernels: uint
      kernels: { type: kernel, dir: out, len: num_kernels, optional: true, owns: new }
      num_kernels_ret: { type: uint, dir: out, optional: true, total_of: kernels }
  CloneKernel:
    doc: Makes another kernel for the same function, which starts with the same arguments.
    name: duplicate
    params: { source_kernel: kernel }
    with: [errcode]
    returns: { type: kernel, owns: new }
  RetainKernel:
    doc: Takes one more reference to a kernel.
    params:
      kernel: { type: kernel, owns: retain }
  ReleaseKernel:
    doc: Gives back one reference to a kernel.
    params:
      kernel: { type: kernel, owns: release }

  SetKernelArg:
    doc: Sets an argument to a copy of a value. For a memory object, a sampler or a queue, the value is the handle.
    safety: The value is a live handle if the argument takes one, since the driver follows it.
    params:
      kernel: kernel
      arg_index: uint
      arg_size: usize
      arg_value: { type: bytes, len: arg_size, optional: true, doc: "For local memory it is null, and the size is what each work-group gets." }
    # A handle has 8 bytes on the machines that Tenon supports.
    forms:
      set_arg_mem:
        doc: Sets an argument to a buffer, an image or a pipe, which the kernel does not keep alive.
        values: { arg_size: 8 }
        params: { arg_value: ref mem }
      set_arg_sampler:
        doc: Sets an argument to a sampler, which the kernel does not keep alive.
        values: { arg_size: 8 }
        params: { arg_value: ref sampler }
      set_arg_local:
        doc: Sets an argument to this many bytes of local memory for each work-group.
        values: { arg_value: 0 }
  SetKernelArgSVMPointer:
    doc: Sets an argument to an address in shared virtual memory.
    params:
      kernel: kernel
      arg_index: uint
      arg_value: { type: const address, optional: true }
    stores: "true"
    stores_at: arg_index
  SetKernelExecInfo:
    doc: Tells the driver which other memory the kernel reaches.
    params:
      kernel: kernel
      param_name: kernel_exec_info
      param_value_size: usize
      param_value: { type: bytes, len: param_value_size, typed_by: param_name }

  EnqueueNDRangeKernel:
    doc: Enqueues a launch of a kernel over a range of work-items, with the arguments that it has now.
    safety: &launch The arguments are alive and of the kernel's types, and it neither reaches outside them nor races with another use of them.
    params:
      command_queue: command_queue
      kernel: kernel
      work_dim: uint
      global_work_offset: { type: usize, len: work_dim, optional: true, doc: The first work-item's id. }
      global_work_size: { type: usize, len: work_dim, optional: true, doc: "The work-items in each dimension. With none, nothing runs." }
      local_work_size: { type: usize, len: work_dim, optional: true, doc: "The size of a work-group. With none, the driver chooses." }
    with: [command]
    rules:
      INVALID_WORK_DIMENSION: work_dim == 0
    errors:
      INVALID_KERNEL_ARGS: An argument has not been set.
  EnqueueNativeKernel:
    doc: Enqueues a call of a function of the host's, on a device that can run one.
    safety: Each of `args_mem_loc` points to a handle inside `args`, and the function is sound for the copy that it gets.
    params:
      command_queue: command_queue
      user_func: native_kernel
      args: { type: bytes, len: cb_args, optional: true, const: false }
      cb_args: usize
      num_mem_objects: uint
      mem_list: { type: mem, len: num_mem_objects, optional: true }
      args_mem_loc: { type: const address, len: num_mem_objects, optional: true, const: false, doc: Where in `args` the copy is to have each buffer's address. }
    with: [command]
    rules:
      INVALID_VALUE:
        - (args == null) != (cb_args == 0)
        - args == null and num_mem_objects != 0
        - (mem_list == null) != (num_mem_objects == 0)
        - (args_mem_loc == null) != (num_mem_objects == 0)

  EnqueueTask:
    doc: Enqueues a launch of a kernel with one work-item.
    deprecated: Use `clEnqueueNDRangeKernel`.
    safety: *launch
    params: { command_queue: command_queue, kernel: kernel }
    with: [command]
