# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  adapter_info:
    values:
      BACKEND: { value: 0, type: backend }
      REFERENCE_COUNT: { value: 1, type: u32, role: reference_count }
      VERSION: { value: 2, type: u32 }

  logger_level:
    values:
      DEBUG: { value: 0 }
      INFO: { value: 1 }
      WARN: { value: 2 }
      ERROR: { value: 3 }
      QUIET: { value: 4 }

callbacks:
  logger_callback:
    params: { level: logger_level, pLoggerMsg: string, pUserData: opaque }

functions:
  AdapterGet:
    implemented_by: both
    params:
      NumEntries: u32
      phAdapters: { type: adapter, dir: out, optional: true, len: NumEntries, owns: new }
      pNumAdapters: { type: u32, dir: out, optional: true, total_of: phAdapters }
    rules:
      INVALID_SIZE: NumEntries == 0 and phAdapters != null

  AdapterRelease:
    params: { hAdapter: { type: adapter, owns: release } }

  AdapterRetain:
    params: { hAdapter: { type: adapter, owns: retain } }

  AdapterGetLastError:
    params: { hAdapter: adapter, ppMessage: { type: string, dir: out }, pError: { type: i32, dir: out } }

  AdapterGetInfo:
    params:
      hAdapter: adapter
      propName: adapter_info
      propSize: usize
      pPropValue: { type: bytes, dir: out, optional: true, len: propSize, typed_by: propName }
      pPropSizeRet: { type: usize, dir: out, optional: true, total_of: pPropValue }
    rules:
      INVALID_SIZE: propSize == 0 and pPropValue != null
      INVALID_NULL_POINTER:
        - propSize != 0 and pPropValue == null
        - pPropValue == null and pPropSizeRet == null
    errors: { UNSUPPORTED_ENUMERATION: "", OUT_OF_RESOURCES: "", OUT_OF_HOST_MEMORY: "" }

  AdapterSetLoggerCallback:
    params:
      hAdapter: adapter
      pfnLoggerCallback: logger_callback
      pUserData: { type: opaque, optional: true, data_of: pfnLoggerCallback }
      level: logger_level

  AdapterSetLoggerCallbackLevel:
    params: { hAdapter: adapter, level: logger_level }
