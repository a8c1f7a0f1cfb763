doc: What buffers, images and pipes have in common.

aliases:
  mem_properties:
    doc: A key or a value in the list of a memory object's properties. Only extensions have keys.
    type: properties
    safety: Each value that stands for a handle, a file or a pointer is a live one.

handles:
  mem:
    doc: A buffer, an image or a pipe.
    c_tag: _cl_mem
    invalid: INVALID_MEM_OBJECT
    keeps: [context, mem]
    threads: shared

flags:
  mem_flags:
    doc: Who may use memory, and where it comes from.
    type: bitfield
    style: defines
    c_prefix: CL_MEM_
    values:
      READ_WRITE: { bit: 0, doc: "Kernels read and write it, which is the default." }
      WRITE_ONLY: { bit: 1, doc: Kernels only write it. }
      READ_ONLY: { bit: 2, doc: Kernels only read it. }
      USE_HOST_PTR: { bit: 3, doc: "It lies in the host's memory that is given, for as long as it lasts." }
      ALLOC_HOST_PTR: { bit: 4, doc: It lies where the host can reach it. }
      COPY_HOST_PTR: { bit: 5, doc: It starts as a copy of the host's memory that is given. }
      HOST_WRITE_ONLY: { bit: 7, doc: The host only writes it. }
      HOST_READ_ONLY: { bit: 8, doc: The host only reads it. }
      HOST_NO_ACCESS: { bit: 9, doc: The host neither reads nor writes it. }
      SVM_FINE_GRAIN_BUFFER: { bit: 10, doc: "For shared virtual memory: the host need not map it." }
      SVM_ATOMICS: { bit: 11, doc: "For such memory: atomic operations work between the host and devices." }
      KERNEL_READ_AND_WRITE: { bit: 12, doc: "For listing image formats: one kernel can both read and write the image." }
  map_flags:
    doc: What the host does with memory that it maps.
    type: bitfield
    style: defines
    c_prefix: CL_MAP_
    values:
      READ: { bit: 0, doc: It reads it. }
      WRITE: { bit: 1, doc: It changes it. }
      WRITE_INVALIDATE_REGION: { bit: 2, doc: "It overwrites all of it, so what was there need not be fetched." }
  mem_migration_flags:
    doc: How memory is moved.
    type: bitfield
    style: defines
    c_prefix: CL_MIGRATE_MEM_OBJECT_
    values:
      HOST: { bit: 0, doc: "To the host, and not to the queue's device." }
      CONTENT_UNDEFINED: { bit: 1, doc: Without its contents. }

enums:
  mem_object_type:
    doc: Kinds of memory object.
    type: uint
    style: defines
    c_prefix: CL_MEM_OBJECT_
    values:
      BUFFER: { value: 0x10f0, doc: Plain bytes. }
      IMAGE2D: { value: 0x10f1, doc: Rows of pixels. }
      IMAGE3D: { value: 0x10f2, doc: Slices of rows of pixels. }
      IMAGE2D_ARRAY: { value: 0x10f3, doc: Several 2D images of one size. }
      IMAGE1D: { value: 0x10f4, doc: One row of pixels. }
      IMAGE1D_ARRAY: { value: 0x10f5, doc: Several 1D images of one size. }
      IMAGE1D_BUFFER: { value: 0x10f6, doc: One row of pixels that lies in a buffer. }
      PIPE: { value: 0x10f7, doc: Packets on their way between kernels. }
  mem_info:
    doc: What can be asked of any memory object.
    type: uint
    style: defines
    c_prefix: CL_MEM_
    values:
      TYPE: { value: 0x1100, type: mem_object_type, doc: Its kind. }
      FLAGS: { value: 0x1101, type: mem_flags, doc: "The flags that it was made with, or has from its parent." }
      SIZE: { value: 0x1102, type: usize, doc: Its bytes. }
      HOST_PTR: { value: 0x1103, type: address, doc: "The host's memory that it lies in, or null." }
      MAP_COUNT: { value: 0x1104, type: uint, doc: How many mappings it has. }
      REFERENCE_COUNT: { value: 0x1105, type: uint, doc: The references to it. }
      CONTEXT: { value: 0x1106, type: context, doc: The context that it was made in. }
      ASSOCIATED_MEMOBJECT: { value: 0x1107, type: mem, nullable: true, doc: "The memory object that it lies in, if any." }
      OFFSET: { value: 0x1108, type: usize, doc: Where a sub-buffer starts in its parent. }
      USES_SVM_POINTER: { value: 0x1109, type: cl_bool, doc: Whether the host's memory that it lies in is shared virtual memory. }
      PROPERTIES: { value: 0x110a, type: list mem_properties, doc: The list that it was made with. }

callbacks:
  mem_end_callback:
    doc: Hears that a memory object is being destroyed, so that the host's memory under it can be freed.
    typedef: false
    once: true
    params:
      memobj: { type: address, c_type: mem, doc: "It is no handle any more, and only tells which one it was." }
      user_data: { type: opaque, optional: true }

groups:
  made_memory:
    doc: The result of making a buffer or an image, and the rules for its `flags` and `host_ptr`.
    params:
      errcode_ret: { type: result, dir: out, optional: true, role: result }
    rules:
      INVALID_VALUE:
        - flags has USE_HOST_PTR and flags has ALLOC_HOST_PTR | COPY_HOST_PTR
        - flags has READ_WRITE and flags has READ_ONLY | WRITE_ONLY
        - flags has READ_ONLY and flags has WRITE_ONLY
        - flags has HOST_NO_ACCESS and flags has HOST_READ_ONLY | HOST_WRITE_ONLY
        - flags has HOST_READ_ONLY and flags has HOST_WRITE_ONLY
      INVALID_HOST_PTR: (host_ptr != null) != (flags has USE_HOST_PTR | COPY_HOST_PTR)

functions:
  RetainMemObject:
    doc: Takes one more reference to a memory object.
    params:
      memobj: { type: mem, owns: retain }
  ReleaseMemObject:
    doc: Gives back one reference to a memory object. It ends once the commands that use it have.
    params:
      memobj: { type: mem, owns: release }
  GetMemObjectInfo:
    doc: Answers one query about a memory object.
    params: { memobj: mem, param_name: mem_info }
    with: [answer]
  SetMemObjectDestructorCallback:
    doc: Adds a callback for the memory object's end. The one that was added last is called first.
    name: set_destructor_callback
    params:
      memobj: mem
      pfn_notify: mem_end_callback
      user_data: { type: opaque, optional: true, data_of: pfn_notify }

  EnqueueUnmapMemObject:
    doc: Enqueues the end of a mapping.
    safety: The host does not use the mapping afterwards.
    params:
      command_queue: command_queue
      memobj: mem
      mapped_ptr: { type: address, written: false, doc: What mapping it gave. }
    with: [command]
  EnqueueMigrateMemObjects:
    doc: Enqueues a move of memory objects to the queue's device, or to the host, ahead of their use.
    params:
      command_queue: command_queue
      num_mem_objects: uint
      mem_objects: { type: mem, len: num_mem_objects }
      flags: mem_migration_flags
    with: [command]
    rules:
      INVALID_VALUE: num_mem_objects == 0
