doc: Shared virtual memory, which has the same addresses on the host and on a context's devices.

aliases:
  svm_mem_flags: { type: mem_flags, c_type: bitfield, doc: "Who may use shared virtual memory, and how finely it is shared." }

callbacks:
  svm_free_callback:
    doc: Frees allocations, in the driver's place.
    typedef: false
    once: true
    params:
      queue: command_queue
      num_svm_pointers: uint
      svm_pointers: { type: address, len: num_svm_pointers, c_type: array 0 mut void }
      user_data: { type: opaque, optional: true }

functions:
  SVMAlloc:
    doc: Allocates shared virtual memory, or gives null.
    params:
      context: context
      flags: svm_mem_flags
      size: usize
      alignment: { type: uint, doc: "A power of two, or 0 for that of the largest type." }
    returns: { type: address, optional: true, owns: new, extent: size }
  SVMFree:
    doc: Frees shared virtual memory at once, and does not wait for the commands that use it.
    params:
      context: context
      svm_pointer: { type: address, optional: true, owns: release }
    returns: void
  EnqueueSVMFree:
    doc: Enqueues the freeing of allocations, by the callback if there is one.
    params:
      command_queue: command_queue
      num_svm_pointers: uint
      svm_pointers: { type: address, len: num_svm_pointers, optional: true, c_type: array 0 mut void }
      pfn_free_func: { type: svm_free_callback, optional: true }
      user_data: { type: opaque, optional: true, data_of: pfn_free_func }
    with: [command]
    rules:
      INVALID_VALUE: (svm_pointers == null) != (num_svm_pointers == 0)

  EnqueueSVMMemcpy:
    doc: Enqueues a copy. Either side may be shared virtual memory or the host's own.
    params:
      command_queue: command_queue
      blocking_copy: cl_bool
      dst_ptr: { type: address, extent: size }
      src_ptr: { type: const address, extent: size }
      size: usize
    with: [command]
    errors:
      MEM_COPY_OVERLAP: The two ranges share bytes.
    waits: blocking_copy != 0
  EnqueueSVMMemFill:
    doc: Enqueues a fill of shared virtual memory with copies of a pattern.
    params:
      command_queue: command_queue
      svm_ptr: { type: address, extent: size, doc: It is aligned to the pattern's size. }
      pattern: group
      size: usize
    with: [command]
  EnqueueSVMMap:
    doc: Enqueues a command after which the host may use a range of coarse-grained memory.
    params:
      command_queue: command_queue
      blocking_map: cl_bool
      flags: map_flags
      svm_ptr: { type: address, extent: size }
      size: usize
    with: [command]
    rules:
      INVALID_VALUE: [size == 0, flags has WRITE_INVALIDATE_REGION and flags has READ | WRITE]
    waits: blocking_map != 0
  EnqueueSVMUnmap:
    doc: Enqueues the end of the host's use of a range that it has mapped.
    params: { command_queue: command_queue, svm_ptr: address }
    with: [command]
  EnqueueSVMMigrateMem:
    doc: Enqueues a move of ranges to the queue's device, or to the host, ahead of their use.
    params:
      command_queue: command_queue
      num_svm_pointers: uint
      svm_pointers: { type: const address, len: num_svm_pointers, const: false }
      sizes: { type: usize, len: num_svm_pointers, optional: true, doc: "The bytes of each. With none, or with 0, its whole allocation moves." }
      flags: mem_migration_flags
    with: [command]
    rules:
      INVALID_VALUE: num_svm_pointers == 0
