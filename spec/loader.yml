# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  loader_config_info:
    values:
      AVAILABLE_LAYERS: { value: 0, type: string }
      REFERENCE_COUNT: { value: 1, type: u32, role: reference_count }

flags:
  device_init_flags:
    values:
      GPU: { bit: 0 }
      CPU: { bit: 1 }
      FPGA: { bit: 2 }
      MCA: { bit: 3 }
      VPU: { bit: 4 }

structs:
  code_location:
    fields:
      functionName: string
      sourceFile: string
      lineNumber: u32
      columnNumber: u32

callbacks:
  code_location_callback:
    params: { pUserData: opaque }
    returns: code_location

functions:
  LoaderConfigCreate:
    implemented_by: loader
    params: { phLoaderConfig: { type: loader_config, dir: out, owns: new } }

  LoaderConfigRetain:
    implemented_by: loader
    params: { hLoaderConfig: { type: loader_config, owns: retain } }

  LoaderConfigRelease:
    implemented_by: loader
    params: { hLoaderConfig: { type: loader_config, owns: release } }

  LoaderConfigGetInfo:
    implemented_by: loader
    params:
      hLoaderConfig: loader_config
      propName: loader_config_info
      propSize: usize
      pPropValue: { type: bytes, dir: out, optional: true, len: propSize, typed_by: propName }
      pPropSizeRet: { type: usize, dir: out, optional: true, total_of: pPropValue }
    rules:
      INVALID_SIZE: propSize == 0 and pPropValue != null
      INVALID_NULL_POINTER:
        - propSize != 0 and pPropValue == null
        - pPropValue == null and pPropSizeRet == null
    errors: { UNSUPPORTED_ENUMERATION: "", OUT_OF_RESOURCES: "", OUT_OF_HOST_MEMORY: "" }

  LoaderConfigEnableLayer:
    implemented_by: loader
    params: { hLoaderConfig: loader_config, pLayerName: string }
    errors: { LAYER_NOT_PRESENT: "" }

  LoaderConfigSetCodeLocationCallback:
    implemented_by: loader
    params:
      hLoaderConfig: loader_config
      pfnCodeloc: code_location_callback
      pUserData: { type: opaque, optional: true, data_of: pfnCodeloc }

  LoaderConfigSetMockingEnabled:
    implemented_by: loader
    params: { hLoaderConfig: loader_config, enable: boolean }

  LoaderInit:
    implemented_by: loader
    params: { device_flags: device_init_flags, hLoaderConfig: { type: loader_config, optional: true } }
    errors: { OUT_OF_HOST_MEMORY: "" }

  LoaderTearDown:
    implemented_by: loader
    errors: { OUT_OF_HOST_MEMORY: "" }
