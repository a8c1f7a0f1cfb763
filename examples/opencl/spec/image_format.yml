doc: What an image's pixels are made of.

enums:
  channel_order:
    doc: The channels of a pixel, in the order in which they lie.
    type: uint
    style: defines
    c_prefix: CL_
    values:
      R: { value: 0x10b0, doc: Red. }
      A: { value: 0x10b1, doc: Alpha. }
      RG: { value: 0x10b2, doc: Red and green. }
      RA: { value: 0x10b3, doc: Red and alpha. }
      RGB: { value: 0x10b4, doc: "Red, green and blue, packed into one number." }
      RGBA: { value: 0x10b5, doc: "Red, green, blue and alpha." }
      BGRA: { value: 0x10b6, doc: "Blue, green, red and alpha." }
      ARGB: { value: 0x10b7, doc: "Alpha, red, green and blue." }
      INTENSITY: { value: 0x10b8, doc: One value that stands for all four channels. }
      LUMINANCE: { value: 0x10b9, doc: "One value that stands for red, green and blue." }
      RX: { value: 0x10ba, c_name: CL_Rx, doc: Red and an unused channel. }
      RGX: { value: 0x10bb, c_name: CL_RGx, doc: "Red, green and an unused channel." }
      RGBX: { value: 0x10bc, c_name: CL_RGBx, doc: "Red, green, blue and an unused channel, packed into one number." }
      DEPTH: { value: 0x10bd, doc: A depth. }
      DEPTH_STENCIL: { value: 0x10be, doc: "A depth and a stencil, in an image of OpenGL's." }
      SRGB: { value: 0x10bf, c_name: CL_sRGB, doc: "Red, green and blue in sRGB." }
      SRGBX: { value: 0x10c0, c_name: CL_sRGBx, doc: "Red, green and blue in sRGB, and an unused channel." }
      SRGBA: { value: 0x10c1, c_name: CL_sRGBA, doc: "Red, green and blue in sRGB, and alpha." }
      SBGRA: { value: 0x10c2, c_name: CL_sBGRA, doc: "Blue, green and red in sRGB, and alpha." }
      ABGR: { value: 0x10c3, doc: "Alpha, blue, green and red." }
  channel_type:
    doc: How a channel's number is stored.
    type: uint
    style: defines
    c_prefix: CL_
    values:
      SNORM_INT8: { value: 0x10d0, doc: "From -1 to 1, in 8 bits." }
      SNORM_INT16: { value: 0x10d1, doc: "From -1 to 1, in 16 bits." }
      UNORM_INT8: { value: 0x10d2, doc: "From 0 to 1, in 8 bits." }
      UNORM_INT16: { value: 0x10d3, doc: "From 0 to 1, in 16 bits." }
      UNORM_SHORT_565: { value: 0x10d4, doc: "Three from 0 to 1, in 5, 6 and 5 bits." }
      UNORM_SHORT_555: { value: 0x10d5, doc: "Three from 0 to 1, in 5 bits each." }
      UNORM_INT_101010: { value: 0x10d6, doc: "Three from 0 to 1, in 10 bits each." }
      SIGNED_INT8: { value: 0x10d7, doc: A signed integer of 8 bits. }
      SIGNED_INT16: { value: 0x10d8, doc: A signed integer of 16 bits. }
      SIGNED_INT32: { value: 0x10d9, doc: A signed integer of 32 bits. }
      UNSIGNED_INT8: { value: 0x10da, doc: An unsigned integer of 8 bits. }
      UNSIGNED_INT16: { value: 0x10db, doc: An unsigned integer of 16 bits. }
      UNSIGNED_INT32: { value: 0x10dc, doc: An unsigned integer of 32 bits. }
      HALF_FLOAT: { value: 0x10dd, doc: A floating-point number of 16 bits. }
      FLOAT: { value: 0x10de, doc: A floating-point number of 32 bits. }
      UNORM_INT24: { value: 0x10df, doc: "From 0 to 1, in 24 bits of 32." }
      UNORM_INT_101010_2: { value: 0x10e0, doc: "Four from 0 to 1, in 10, 10, 10 and 2 bits." }

structs:
  image_format:
    doc: The channels of a pixel, and how each is stored.
    c_tag: _cl_image_format
    fields:
      image_channel_order: channel_order
      image_channel_data_type: channel_type

formulas:
  channels:
    doc: How many channels a pixel has.
    params: { order: channel_order }
    value: >-
      if order == R or order == A or order == INTENSITY or order == LUMINANCE or order == DEPTH then 1
      else if order == RG or order == RA or order == RX or order == DEPTH_STENCIL then 2
      else if order == RGB or order == RGX or order == SRGB then 3
      else 4
  bytes_of:
    doc: The bytes of a pixel with this many channels.
    params: { count: integer, kind: channel_type }
    value: >-
      if kind == UNORM_SHORT_565 or kind == UNORM_SHORT_555 then 2
      else if kind == UNORM_INT_101010 or kind == UNORM_INT_101010_2 or kind == UNORM_INT24 then 4
      else if kind == SNORM_INT8 or kind == UNORM_INT8 or kind == SIGNED_INT8 or kind == UNSIGNED_INT8 then count
      else if kind == SIGNED_INT32 or kind == UNSIGNED_INT32 or kind == FLOAT then 4 * count
      else 2 * count
  pixel:
    doc: The bytes of a pixel.
    params: { format: ref image_format }
    value: bytes_of(channels(format.image_channel_order), format.image_channel_data_type)

functions:
  GetSupportedImageFormats:
    doc: Lists the formats that an image of this kind and with these flags can have in a context.
    name: image_formats
    params:
      context: context
      flags: mem_flags
      image_type: mem_object_type
      num_entries: uint
      image_formats: { type: image_format, dir: out, len: num_entries, optional: true }
      num_image_formats: { type: uint, dir: out, optional: true, total_of: image_formats }
    rules:
      INVALID_VALUE: num_entries == 0 and image_formats != null
