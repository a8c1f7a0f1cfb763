# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  context_info:
    values:
      NUM_DEVICES: { value: 0, type: u32 }
      DEVICES: { value: 1, type: list device }
      REFERENCE_COUNT: { value: 2, type: u32, role: reference_count }
      USM_MEMCPY2D_SUPPORT: { value: 3, type: boolean }
      USM_FILL2D_SUPPORT: { value: 4, type: boolean }

flags:
  context_flags:
    values:
      TBD: { bit: 0 }

structs:
  context_properties:
    base: base_properties
    tag: 0
    fields:
      flags: context_flags

  context_native_properties:
    base: base_properties
    tag: 16
    fields:
      isNativeHandleOwned: bool

callbacks:
  context_extended_deleter:
    params: { pUserData: opaque }

functions:
  ContextCreate:
    params:
      DeviceCount: u32
      phDevices: { type: device, len: DeviceCount }
      pProperties: { type: ref context_properties, optional: true }
      phContext: { type: context, dir: out, owns: new }
    rules:
      INVALID_SIZE: DeviceCount == 0
    errors: { OUT_OF_HOST_MEMORY: "", OUT_OF_DEVICE_MEMORY: "" }

  ContextRetain:
    params: { hContext: { type: context, owns: retain } }

  ContextRelease:
    params: { hContext: { type: context, owns: release } }

  ContextGetInfo:
    params:
      hContext: context
      propName: context_info
      propSize: usize
      pPropValue: { type: bytes, dir: out, optional: true, len: propSize, typed_by: propName }
      pPropSizeRet: { type: usize, dir: out, optional: true, total_of: pPropValue }
    rules:
      INVALID_SIZE: propSize == 0 and pPropValue != null
      INVALID_NULL_POINTER:
        - propSize != 0 and pPropValue == null
        - pPropValue == null and pPropSizeRet == null
    errors: { UNSUPPORTED_ENUMERATION: "", OUT_OF_RESOURCES: "", OUT_OF_HOST_MEMORY: "" }

  ContextGetNativeHandle:
    params: { hContext: context, phNativeContext: { type: native_handle, dir: out } }
    errors: { UNSUPPORTED_FEATURE: "" }

  ContextCreateWithNativeHandle:
    params:
      hNativeContext: { type: native_handle, unchecked: true }
      hAdapter: adapter
      numDevices: u32
      phDevices: { type: device, optional: true, len: numDevices }
      pProperties: { type: ref context_native_properties, optional: true }
      phContext: { type: context, dir: out, owns: new }
    errors: { UNSUPPORTED_FEATURE: "" }

  ContextSetExtendedDeleter:
    params:
      hContext: context
      pfnDeleter: context_extended_deleter
      pUserData: { type: opaque, optional: true, data_of: pfnDeleter }
    errors: { UNSUPPORTED_FEATURE: "" }
