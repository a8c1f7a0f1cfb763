# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  mem_type:
    values:
      IMAGE2D: { value: 0 }
      IMAGE3D: { value: 1 }
      IMAGE2D_ARRAY: { value: 2 }
      IMAGE1D: { value: 3 }
      IMAGE1D_ARRAY: { value: 4 }

  mem_info:
    values:
      SIZE: { value: 0, type: usize }
      CONTEXT: { value: 1, type: context }
      REFERENCE_COUNT: { value: 2, type: u32, role: reference_count }

  image_channel_order:
    values:
      A: { value: 0 }
      R: { value: 1 }
      RG: { value: 2 }
      RA: { value: 3 }
      RGB: { value: 4 }
      RGBA: { value: 5 }
      BGRA: { value: 6 }
      ARGB: { value: 7 }
      ABGR: { value: 8 }
      INTENSITY: { value: 9 }
      LUMINANCE: { value: 10 }
      RX: { value: 11 }
      RGX: { value: 12 }
      RGBX: { value: 13 }
      SRGBA: { value: 14 }

  image_channel_type:
    values:
      SNORM_INT8: { value: 0 }
      SNORM_INT16: { value: 1 }
      UNORM_INT8: { value: 2 }
      UNORM_INT16: { value: 3 }
      UNORM_SHORT_565: { value: 4 }
      UNORM_SHORT_555: { value: 5 }
      INT_101010: { value: 6 }
      SIGNED_INT8: { value: 7 }
      SIGNED_INT16: { value: 8 }
      SIGNED_INT32: { value: 9 }
      UNSIGNED_INT8: { value: 10 }
      UNSIGNED_INT16: { value: 11 }
      UNSIGNED_INT32: { value: 12 }
      HALF_FLOAT: { value: 13 }
      FLOAT: { value: 14 }

  image_info:
    values:
      FORMAT: { value: 0, type: image_format }
      ELEMENT_SIZE: { value: 1, type: usize }
      ROW_PITCH: { value: 2, type: usize }
      SLICE_PITCH: { value: 3, type: usize }
      WIDTH: { value: 4, type: usize }
      HEIGHT: { value: 5, type: usize }
      DEPTH: { value: 6, type: usize }
      ARRAY_SIZE: { value: 7, type: usize }
      NUM_MIP_LEVELS: { value: 8, type: u32 }
      NUM_SAMPLES: { value: 9, type: u32 }

  buffer_create_type:
    values:
      REGION: { value: 0 }

flags:
  mem_flags:
    values:
      READ_WRITE: { bit: 0 }
      WRITE_ONLY: { bit: 1 }
      READ_ONLY: { bit: 2 }
      USE_HOST_POINTER: { bit: 3 }
      ALLOC_HOST_POINTER: { bit: 4 }
      ALLOC_COPY_HOST_POINTER: { bit: 5 }

structs:
  image_format:
    fields:
      channelOrder: image_channel_order
      channelType: image_channel_type

  image_desc:
    base: base_desc
    tag: 1
    fields:
      type: { type: mem_type, unchecked: true }
      width: usize
      height: usize
      depth: usize
      arraySize: usize
      rowPitch: usize
      slicePitch: usize
      numMipLevel: u32
      numSamples: u32

  buffer_properties:
    base: base_properties
    tag: 2
    fields:
      pHost: { type: address, optional: true }

  buffer_channel_properties:
    base: base_properties
    tag: 4
    extends: buffer_properties
    fields:
      channel: u32

  buffer_alloc_location_properties:
    base: base_properties
    tag: 5
    extends: buffer_properties
    fields:
      location: u32

  buffer_region:
    base: base_desc
    tag: 3
    fields:
      origin: usize
      size: usize

  mem_native_properties:
    base: base_properties
    tag: 19
    fields:
      isNativeHandleOwned: bool

functions:
  MemImageCreate:
    params:
      hContext: context
      flags: mem_flags
      pImageFormat: ref image_format
      pImageDesc: ref image_desc
      pHost: { type: address, optional: true }
      phMem: { type: mem, dir: out, owns: new }
    rules:
      INVALID_IMAGE_FORMAT_DESCRIPTOR:
        - pImageDesc.stype != IMAGE_DESC
        - pImageDesc.type > IMAGE1D_ARRAY
        - pImageDesc.numMipLevel != 0
        - pImageDesc.numSamples != 0
        - pImageDesc.rowPitch != 0 and pHost == null
        - pImageDesc.slicePitch != 0 and pHost == null
      INVALID_HOST_PTR:
        - pHost == null and flags has USE_HOST_POINTER | ALLOC_COPY_HOST_POINTER
        - pHost != null and not (flags has USE_HOST_POINTER | ALLOC_COPY_HOST_POINTER)
    errors:
      INVALID_VALUE: ""
      UNSUPPORTED_FEATURE: ""
      INVALID_IMAGE_SIZE: ""
      INVALID_OPERATION: ""
      UNSUPPORTED_IMAGE_FORMAT: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  MemBufferCreate:
    params:
      hContext: context
      flags: mem_flags
      size: usize
      pProperties: { type: ref buffer_properties, optional: true }
      phBuffer: { type: mem, dir: out, owns: new }
    rules:
      INVALID_BUFFER_SIZE: size == 0
      INVALID_HOST_PTR:
        - pProperties == null and flags has USE_HOST_POINTER | ALLOC_COPY_HOST_POINTER
        - pProperties.pHost == null and flags has USE_HOST_POINTER | ALLOC_COPY_HOST_POINTER
        - pProperties.pHost != null and not (flags has USE_HOST_POINTER | ALLOC_COPY_HOST_POINTER)
    errors: { INVALID_VALUE: "", OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "" }

  MemRetain:
    params: { hMem: { type: mem, owns: retain } }
    errors: { INVALID_MEM_OBJECT: "", OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "" }

  MemRelease:
    params: { hMem: { type: mem, owns: release } }
    errors: { INVALID_MEM_OBJECT: "", OUT_OF_HOST_MEMORY: "" }

  MemBufferPartition:
    params:
      hBuffer: mem
      flags: mem_flags
      bufferCreateType: buffer_create_type
      pRegion: ref buffer_region
      phMem: { type: mem, dir: out }
    rules:
      INVALID_BUFFER_SIZE: pRegion.size == 0
    errors:
      INVALID_MEM_OBJECT: ""
      OBJECT_ALLOCATION_FAILURE: ""
      INVALID_VALUE: ""
      INVALID_HOST_PTR: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  MemGetNativeHandle:
    params:
      hMem: mem
      hDevice: { type: device, optional: true }
      phNativeMem: { type: native_handle, dir: out }
    errors: { UNSUPPORTED_FEATURE: "" }

  MemBufferCreateWithNativeHandle:
    params:
      hNativeMem: { type: native_handle, unchecked: true }
      hContext: context
      pProperties: { type: ref mem_native_properties, optional: true }
      phMem: { type: mem, dir: out, owns: new }
    errors: { UNSUPPORTED_FEATURE: "" }

  MemImageCreateWithNativeHandle:
    params:
      hNativeMem: { type: native_handle, unchecked: true }
      hContext: context
      pImageFormat: ref image_format
      pImageDesc: ref image_desc
      pProperties: { type: ref mem_native_properties, optional: true }
      phMem: { type: mem, dir: out, owns: new }
    errors: { UNSUPPORTED_FEATURE: "" }

  MemGetInfo:
    params:
      hMemory: mem
      propName: mem_info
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
      INVALID_MEM_OBJECT: ""
      OUT_OF_RESOURCES: ""
      OUT_OF_HOST_MEMORY: ""

  MemImageGetInfo:
    params:
      hMemory: mem
      propName: image_info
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
      UNSUPPORTED_FEATURE: ""
      INVALID_MEM_OBJECT: ""
      OUT_OF_RESOURCES: ""
      OUT_OF_HOST_MEMORY: ""
