doc: Buffers, which are plain bytes, and the commands that move those.

enums:
  buffer_create_type:
    doc: Ways to pick part of a buffer.
    type: uint
    style: defines
    values:
      REGION: { value: 0x1220, doc: By a `cl_buffer_region`. }

structs:
  buffer_region:
    doc: A range of a buffer's bytes.
    c_tag: _cl_buffer_region
    fields: { origin: usize, size: usize }

formulas:
  pitch:
    doc: The bytes from one row or slice to the next, where 0 says that they are packed.
    params: { given: integer, packed: integer }
    value: if given == 0 then packed else given
  box_end:
    doc: The bytes up to the end of a box, whose last row is this one of this slice and ends at `right`.
    params: { right: integer, row: integer, slice: integer, row_pitch: integer, slice_pitch: integer }
    value: slice * slice_pitch + row * row_pitch + right

groups:
  box:
    doc: A box of bytes in a buffer and on the host. Each triple is bytes, rows and slices, and a pitch of 0 is packed.
    params:
      buffer_origin: { type: usize, len: 3 }
      host_origin: { type: usize, len: 3 }
      region: { type: usize, len: 3 }
      buffer_row_pitch: usize
      buffer_slice_pitch: usize
      host_row_pitch: usize
      host_slice_pitch: usize
    rules:
      INVALID_VALUE:
        - region[0] == 0 or region[1] == 0 or region[2] == 0
        - buffer_row_pitch != 0 and buffer_row_pitch < region[0]
        - host_row_pitch != 0 and host_row_pitch < region[0]
  pattern:
    doc: The bytes that a fill repeats. They are copied during the call.
    params:
      pattern: { type: bytes, len: pattern_size }
      pattern_size: usize
    rules:
      INVALID_VALUE: [not is_power_of_two(pattern_size), pattern_size > 128, size % pattern_size != 0]

functions:
  CreateBuffer:
    doc: Makes a buffer.
    name: create_buffer_with_host_ptr
    params:
      context: context
      flags: mem_flags
      size: usize
      host_ptr: &host_ptr { type: address, optional: true, extent: size, written: flags has USE_HOST_PTR }
    with: [made_memory]
    returns: { type: mem, owns: new }
    rules:
      INVALID_BUFFER_SIZE: size == 0
    stores: flags has USE_HOST_PTR
    forms:
      create_buffer:
        doc: Makes a buffer whose bytes have yet to be written.
        values: { host_ptr: 0 }
      create_buffer_from:
        doc: Makes a buffer that starts as a copy of these bytes.
        values: { flags: COPY_HOST_PTR }
        params:
          host_ptr: { type: bytes, len: size, const: false }
  CreateBufferWithProperties:
    doc: Makes a buffer that has properties of an extension's.
    params:
      context: context
      properties: { type: mem_properties, until_zero: true, stride: 2, optional: true }
      flags: mem_flags
      size: usize
      host_ptr: *host_ptr
    with: [made_memory]
    returns: { type: mem, owns: new }
    rules:
      INVALID_BUFFER_SIZE: size == 0
    stores: flags has USE_HOST_PTR
  CreateSubBuffer:
    doc: Makes a buffer that is part of another.
    params:
      buffer: mem
      flags: mem_flags
      buffer_create_type: buffer_create_type
      buffer_create_info: { type: ref buffer_region, c_type: ref void }
    with: [errcode]
    returns: { type: mem, owns: new }
    rules:
      INVALID_VALUE: flags has USE_HOST_PTR | ALLOC_HOST_PTR | COPY_HOST_PTR
      INVALID_BUFFER_SIZE: buffer_create_info.size == 0
    errors:
      MISALIGNED_SUB_BUFFER_OFFSET: No device of the context can align its start.

  EnqueueReadBuffer:
    doc: Enqueues a copy from a buffer to the host.
    params:
      command_queue: command_queue
      buffer: mem
      blocking_read: cl_bool
      offset: usize
      size: usize
      ptr: { type: address, extent: size }
    with: [command]
    waits: blocking_read != 0
    forms:
      read_buffer:
        doc: Copies from a buffer to the host, and waits for that.
        values: { blocking_read: 1 }
        params:
          ptr: { type: bytes, dir: out, len: size }
        waits: "true"
  EnqueueWriteBuffer:
    doc: Enqueues a copy from the host to a buffer.
    params:
      command_queue: command_queue
      buffer: mem
      blocking_write: cl_bool
      offset: usize
      size: usize
      ptr: { type: const address, extent: size }
    with: [command]
    waits: blocking_write != 0
    forms:
      write_buffer:
        doc: Copies from the host to a buffer, and waits until the bytes have been taken.
        values: { blocking_write: 1 }
        params:
          ptr: { type: bytes, len: size }
        waits: "true"
  EnqueueCopyBuffer:
    doc: Enqueues a copy between buffers.
    params:
      command_queue: command_queue
      src_buffer: mem
      dst_buffer: mem
      src_offset: usize
      dst_offset: usize
      size: usize
    with: [command]
    errors:
      MEM_COPY_OVERLAP: The two ranges share bytes.
  EnqueueFillBuffer:
    doc: Enqueues a fill of a buffer with copies of a pattern.
    params: { command_queue: command_queue, buffer: mem, pattern: group, offset: usize, size: usize }
    with: [command]
    rules:
      INVALID_VALUE: offset % pattern_size != 0
  EnqueueMapBuffer:
    doc: Enqueues a mapping of part of a buffer, and gives the address at which the host can use it once the command has ended.
    params:
      command_queue: command_queue
      buffer: mem
      blocking_map: cl_bool
      map_flags: map_flags
      offset: usize
      size: usize
    with: [command, errcode]
    returns: address
    rules:
      INVALID_VALUE: [size == 0, map_flags has WRITE_INVALIDATE_REGION and map_flags has READ | WRITE]
    waits: blocking_map != 0

  EnqueueReadBufferRect:
    doc: Enqueues a copy of a box from a buffer to the host.
    params:
      command_queue: command_queue
      buffer: mem
      blocking_read: cl_bool
      box: group
      ptr:
        type: address
        extent: &host_box >-
          box_end(host_origin[0] + region[0], host_origin[1] + region[1] - 1, host_origin[2] + region[2] - 1,
          pitch(host_row_pitch, region[0]), pitch(host_slice_pitch, region[1] * pitch(host_row_pitch, region[0])))
    with: [command]
    waits: blocking_read != 0
  EnqueueWriteBufferRect:
    doc: Enqueues a copy of a box from the host to a buffer.
    params:
      command_queue: command_queue
      buffer: mem
      blocking_write: cl_bool
      box: group
      ptr: { type: const address, extent: *host_box }
    with: [command]
    waits: blocking_write != 0
  EnqueueCopyBufferRect:
    doc: Enqueues a copy of a box between buffers. Each triple is bytes, rows and slices, and a pitch of 0 is packed.
    params:
      command_queue: command_queue
      src_buffer: mem
      dst_buffer: mem
      src_origin: { type: usize, len: 3 }
      dst_origin: { type: usize, len: 3 }
      region: { type: usize, len: 3 }
      src_row_pitch: usize
      src_slice_pitch: usize
      dst_row_pitch: usize
      dst_slice_pitch: usize
    with: [command]
    rules:
      INVALID_VALUE:
        - region[0] == 0 or region[1] == 0 or region[2] == 0
        - src_row_pitch != 0 and src_row_pitch < region[0]
        - dst_row_pitch != 0 and dst_row_pitch < region[0]
    errors:
      MEM_COPY_OVERLAP: The two boxes share bytes.
