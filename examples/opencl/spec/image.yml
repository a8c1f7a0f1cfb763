doc: Images, and the commands that move their pixels. An origin or a region is pixels, rows and slices.

enums:
  image_info:
    doc: What can be asked of an image.
    type: uint
    style: defines
    c_prefix: CL_IMAGE_
    values:
      FORMAT: { value: 0x1110, type: image_format, doc: What its pixels are made of. }
      ELEMENT_SIZE: { value: 0x1111, type: usize, doc: The bytes of a pixel. }
      ROW_PITCH: { value: 0x1112, type: usize, doc: The bytes from one row to the next. }
      SLICE_PITCH: { value: 0x1113, type: usize, doc: "The bytes from one slice, or one image of an array, to the next." }
      WIDTH: { value: 0x1114, type: usize, doc: The pixels of a row. }
      HEIGHT: { value: 0x1115, type: usize, doc: "Its rows, or 0 if it is 1D." }
      DEPTH: { value: 0x1116, type: usize, doc: "Its slices, or 0 unless it is 3D." }
      ARRAY_SIZE: { value: 0x1117, type: usize, doc: "Its images, or 0 unless it is an array." }
      BUFFER: { value: 0x1118, type: mem, nullable: true, doc: "The buffer that it lies in, if any." }
      NUM_MIP_LEVELS: { value: 0x1119, type: uint, doc: "Its levels of detail, which only an extension gives it." }
      NUM_SAMPLES: { value: 0x111a, type: uint, doc: "The samples of a pixel, which only an extension gives it." }

unions:
  image_parent:
    doc: The memory object that an image lies in, under its old name and its new one.
    typedef: false
    fields:
      buffer: { type: mem, optional: true }
      mem_object: { type: mem, optional: true }

structs:
  image_desc:
    doc: The kind and the size of an image. The pitches are those of the host's memory, and 0 says that it is packed.
    c_tag: _cl_image_desc
    fields:
      image_type: mem_object_type
      image_width: usize
      image_height: usize
      image_depth: usize
      image_array_size: usize
      image_row_pitch: usize
      image_slice_pitch: usize
      num_mip_levels: uint
      num_samples: uint
      parent: { type: image_parent, anonymous: true }
    rules:
      INVALID_IMAGE_DESCRIPTOR: [image_type == BUFFER or image_type == PIPE, image_width == 0]

formulas:
  image_size:
    doc: The bytes of the host's memory that an image is made from, given those from one row to the next.
    params: { desc: ref image_desc, row: integer }
    value: >-
      if desc.image_type == IMAGE2D then row * desc.image_height
      else if desc.image_type == IMAGE3D then pitch(desc.image_slice_pitch, row * desc.image_height) * desc.image_depth
      else if desc.image_type == IMAGE2D_ARRAY then pitch(desc.image_slice_pitch, row * desc.image_height) * desc.image_array_size
      else if desc.image_type == IMAGE1D_ARRAY then pitch(desc.image_slice_pitch, row) * desc.image_array_size
      else row
  region_end:
    doc: The bytes of the host's memory that a region takes. An image with no height is 1D, and an array of those has slices for rows.
    params: { bytes: integer, rows: integer, slices: integer, row_pitch: integer, slice_pitch: integer, height: integer }
    value: >-
      if height == 0 then box_end(bytes, 0, rows - 1, 0, pitch(slice_pitch, pitch(row_pitch, bytes)))
      else box_end(bytes, rows - 1, slices - 1, pitch(row_pitch, bytes), pitch(slice_pitch, rows * pitch(row_pitch, bytes)))

groups:
  image_layout:
    doc: What an image is made of.
    params:
      image_format: ref image_format
      image_desc: ref image_desc
      host_ptr:
        type: address
        optional: true
        extent: image_size(image_desc, pitch(image_desc.image_row_pitch, image_desc.image_width * pixel(image_format)))
        written: flags has USE_HOST_PTR
  region:
    doc: The size of what a command works on. A dimension that the image lacks is 1.
    params:
      region: { type: usize, len: 3 }
    rules:
      INVALID_VALUE: region[0] == 0 or region[1] == 0 or region[2] == 0

functions:
  CreateImage:
    doc: Makes an image.
    name: create_image_with_host_ptr
    params: { context: context, flags: mem_flags }
    with: [image_layout, made_memory]
    returns: { type: mem, owns: new }
    stores: flags has USE_HOST_PTR
    forms:
      create_image:
        doc: Makes an image whose pixels have yet to be written, or that lies in another memory object.
        values: { host_ptr: 0 }
  CreateImageWithProperties:
    doc: Makes an image that has properties of an extension's.
    params:
      context: context
      properties: { type: mem_properties, until_zero: true, stride: 2, optional: true }
      flags: mem_flags
    with: [image_layout, made_memory]
    returns: { type: mem, owns: new }
    stores: flags has USE_HOST_PTR
  GetImageInfo:
    doc: Answers one query about an image.
    params: { image: mem, param_name: image_info }
    with: [answer]

  EnqueueReadImage:
    doc: Enqueues a copy from an image to the host. A pitch of 0 is packed.
    params:
      command_queue: command_queue
      image: mem
      blocking_read: cl_bool
      origin: { type: usize, len: 3 }
      region: group
      row_pitch: usize
      slice_pitch: usize
      ptr:
        type: address
        extent: &host_region >-
          region_end(region[0] * answer(image, image_info.ELEMENT_SIZE), region[1], region[2], row_pitch, slice_pitch,
          answer(image, image_info.HEIGHT))
    with: [command]
    waits: blocking_read != 0
  EnqueueWriteImage:
    doc: Enqueues a copy from the host to an image. A pitch of 0 is packed.
    params:
      command_queue: command_queue
      image: mem
      blocking_write: cl_bool
      origin: { type: usize, len: 3 }
      region: group
      row_pitch: usize
      slice_pitch: usize
      ptr: { type: const address, extent: *host_region }
    with: [command]
    waits: blocking_write != 0
  EnqueueFillImage:
    doc: Enqueues a fill of a region with one colour.
    params:
      command_queue: command_queue
      image: mem
      fill_color: { type: const address, doc: "Four numbers of 32 bits, or one `float` for a depth image. They are copied during the call." }
      origin: { type: usize, len: 3 }
    with: [region, command]
  EnqueueCopyImage:
    doc: Enqueues a copy between images of one format.
    params:
      command_queue: command_queue
      src_image: mem
      dst_image: mem
      src_origin: { type: usize, len: 3 }
      dst_origin: { type: usize, len: 3 }
    with: [region, command]
    errors:
      IMAGE_FORMAT_MISMATCH: Their formats differ.
      MEM_COPY_OVERLAP: The two regions share pixels.
  EnqueueCopyImageToBuffer:
    doc: Enqueues a copy from an image to a buffer, where the pixels are packed.
    params:
      command_queue: command_queue
      src_image: mem
      dst_buffer: mem
      src_origin: { type: usize, len: 3 }
      region: group
      dst_offset: usize
    with: [command]
  EnqueueCopyBufferToImage:
    doc: Enqueues a copy to an image from a buffer, where the pixels are packed.
    params:
      command_queue: command_queue
      src_buffer: mem
      dst_image: mem
      src_offset: usize
      dst_origin: { type: usize, len: 3 }
    with: [region, command]
  EnqueueMapImage:
    doc: Enqueues a mapping of a region, and gives the address at which the host can use it once the command has ended.
    params:
      command_queue: command_queue
      image: mem
      blocking_map: cl_bool
      map_flags: map_flags
      origin: { type: usize, len: 3 }
      region: group
      image_row_pitch: { type: usize, dir: out }
      image_slice_pitch: { type: usize, dir: out, optional: true, doc: A 3D image or an array needs it. }
    with: [command, errcode]
    returns: address
    rules:
      INVALID_VALUE: map_flags has WRITE_INVALIDATE_REGION and map_flags has READ | WRITE
    waits: blocking_map != 0

  CreateImage2D:
    doc: Makes a 2D image.
    deprecated: Use `clCreateImage`.
    params:
      context: context
      flags: mem_flags
      image_format: ref image_format
      image_width: usize
      image_height: usize
      image_row_pitch: usize
      host_ptr:
        type: address
        optional: true
        extent: pitch(image_row_pitch, image_width * pixel(image_format)) * image_height
        written: flags has USE_HOST_PTR
    with: [made_memory]
    returns: { type: mem, owns: new }
    rules:
      INVALID_IMAGE_SIZE: image_width == 0 or image_height == 0
    stores: flags has USE_HOST_PTR
  CreateImage3D:
    doc: Makes a 3D image.
    deprecated: Use `clCreateImage`.
    params:
      context: context
      flags: mem_flags
      image_format: ref image_format
      image_width: usize
      image_height: usize
      image_depth: usize
      image_row_pitch: usize
      image_slice_pitch: usize
      host_ptr:
        type: address
        optional: true
        extent: pitch(image_slice_pitch, pitch(image_row_pitch, image_width * pixel(image_format)) * image_height) * image_depth
        written: flags has USE_HOST_PTR
    with: [made_memory]
    returns: { type: mem, owns: new }
    rules:
      INVALID_IMAGE_SIZE: image_width == 0 or image_height == 0 or image_depth <= 1
    stores: flags has USE_HOST_PTR
