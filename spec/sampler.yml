# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  sampler_filter_mode:
    values:
      NEAREST: { value: 0 }
      LINEAR: { value: 1 }

  sampler_addressing_mode:
    values:
      NONE: { value: 0 }
      CLAMP_TO_EDGE: { value: 1 }
      CLAMP: { value: 2 }
      REPEAT: { value: 3 }
      MIRRORED_REPEAT: { value: 4 }

  sampler_info:
    values:
      REFERENCE_COUNT: { value: 0, type: u32, role: reference_count }
      CONTEXT: { value: 1, type: context }
      NORMALIZED_COORDS: { value: 2, type: boolean }
      ADDRESSING_MODE: { value: 3, type: sampler_addressing_mode }
      FILTER_MODE: { value: 4, type: sampler_filter_mode }

structs:
  sampler_desc:
    base: base_desc
    tag: 13
    fields:
      normalizedCoords: bool
      addressingMode: sampler_addressing_mode
      filterMode: sampler_filter_mode

  sampler_native_properties:
    base: base_properties
    tag: 24
    fields:
      isNativeHandleOwned: bool

functions:
  SamplerCreate:
    params: { hContext: context, pDesc: ref sampler_desc, phSampler: { type: sampler, dir: out, owns: new } }
    errors:
      INVALID_VALUE: ""
      INVALID_OPERATION: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""
      UNSUPPORTED_FEATURE: ""

  SamplerRetain:
    params: { hSampler: { type: sampler, owns: retain } }
    errors: { OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "", UNSUPPORTED_FEATURE: "" }

  SamplerRelease:
    params: { hSampler: { type: sampler, owns: release } }
    errors: { OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "", UNSUPPORTED_FEATURE: "" }

  SamplerGetInfo:
    params:
      hSampler: sampler
      propName: sampler_info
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
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""
      UNSUPPORTED_FEATURE: ""

  SamplerGetNativeHandle:
    params: { hSampler: sampler, phNativeSampler: { type: native_handle, dir: out } }
    errors: { UNSUPPORTED_FEATURE: "" }

  SamplerCreateWithNativeHandle:
    params:
      hNativeSampler: { type: native_handle, unchecked: true }
      hContext: context
      pProperties: { type: ref sampler_native_properties, optional: true }
      phSampler: { type: sampler, dir: out, owns: new }
    errors: { UNSUPPORTED_FEATURE: "" }
