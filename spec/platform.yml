# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  platform_info:
    values:
      NAME: { value: 1, type: string }
      VENDOR_NAME: { value: 2, type: string }
      VERSION: { value: 3, type: string }
      EXTENSIONS: { value: 4, type: string }
      PROFILE: { value: 5, type: string }
      BACKEND: { value: 6, type: backend }
      ADAPTER: { value: 7, type: adapter }

  api_version:
    values:
      "0_6": { value: 6 }
      "0_7": { value: 7 }
      "0_8": { value: 8 }
      "0_9": { value: 9 }
      "0_10": { value: 10 }
      "0_11": { value: 11 }
      "0_12": { value: 12 }
      CURRENT: { of: "0_12" }

structs:
  platform_native_properties:
    base: base_properties
    tag: 21
    fields:
      isNativeHandleOwned: bool

functions:
  PlatformGet:
    params:
      hAdapter: adapter
      NumEntries: u32
      phPlatforms: { type: platform, dir: out, optional: true, len: NumEntries }
      pNumPlatforms: { type: u32, dir: out, optional: true, total_of: phPlatforms }
    rules:
      INVALID_SIZE: NumEntries == 0 and phPlatforms != null
      INVALID_VALUE: pNumPlatforms == null and phPlatforms == null

  PlatformGetInfo:
    params:
      hPlatform: platform
      propName: platform_info
      propSize: usize
      pPropValue: { type: bytes, dir: out, optional: true, len: propSize, typed_by: propName }
      pPropSizeRet: { type: usize, dir: out, optional: true, total_of: pPropValue }
    rules:
      INVALID_SIZE: propSize == 0 and pPropValue != null
      INVALID_NULL_POINTER:
        - propSize != 0 and pPropValue == null
        - pPropValue == null and pPropSizeRet == null
    errors: { UNSUPPORTED_ENUMERATION: "", OUT_OF_RESOURCES: "", OUT_OF_HOST_MEMORY: "" }

  PlatformGetApiVersion:
    params: { hPlatform: platform, pVersion: { type: api_version, dir: out } }

  PlatformGetNativeHandle:
    params: { hPlatform: platform, phNativePlatform: { type: native_handle, dir: out } }
    errors: { UNSUPPORTED_FEATURE: "" }

  PlatformCreateWithNativeHandle:
    params:
      hNativePlatform: { type: native_handle, unchecked: true }
      hAdapter: adapter
      pProperties: { type: ref platform_native_properties, optional: true }
      phPlatform: { type: platform, dir: out, owns: new }
    errors: { UNSUPPORTED_FEATURE: "" }

  PlatformGetBackendOption:
    params: { hPlatform: platform, pFrontendOption: string, ppPlatformOption: { type: string, dir: out } }
    errors: { INVALID_VALUE: "" }
