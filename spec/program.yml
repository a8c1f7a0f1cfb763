# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  program_metadata_type:
    values:
      UINT32: { value: 0 }
      UINT64: { value: 1 }
      BYTE_ARRAY: { value: 2 }
      STRING: { value: 3 }

  program_info:
    values:
      REFERENCE_COUNT: { value: 0, type: u32, role: reference_count }
      CONTEXT: { value: 1, type: context }
      NUM_DEVICES: { value: 2, type: u32 }
      DEVICES: { value: 3, type: list device }
      IL: { value: 4, type: string }
      BINARY_SIZES: { value: 5, type: list usize }
      BINARIES: { value: 6, type: list mut u8 }
      NUM_KERNELS: { value: 7, type: usize, optional: true }
      KERNEL_NAMES: { value: 8, type: string, optional: true }

  program_build_status:
    values:
      NONE: { value: 0 }
      ERROR: { value: 1 }
      SUCCESS: { value: 2 }
      IN_PROGRESS: { value: 3 }

  program_binary_type:
    values:
      NONE: { value: 0 }
      COMPILED_OBJECT: { value: 1 }
      LIBRARY: { value: 2 }
      EXECUTABLE: { value: 3 }

  program_build_info:
    values:
      STATUS: { value: 0, type: program_build_status }
      OPTIONS: { value: 1, type: string }
      LOG: { value: 2, type: string }
      BINARY_TYPE: { value: 3, type: program_binary_type }

structs:
  program_metadata:
    fields:
      pName: string
      type: program_metadata_type
      size: usize
      value: { type: program_metadata_value, tagged_by: type }

  program_properties:
    base: base_properties
    tag: 6
    fields:
      count: u32
      pMetadatas: { type: program_metadata, optional: true, len: count }

  specialization_constant_info:
    fields:
      id: u32
      size: usize
      pValue: const address

  program_native_properties:
    base: base_properties
    tag: 23
    fields:
      isNativeHandleOwned: bool

unions:
  program_metadata_value:
    fields:
      data32: { type: u32, when: UINT32 }
      data64: { type: u64, when: UINT64 }
      pString: { type: mut char, when: STRING }
      pData: { type: address, when: BYTE_ARRAY }

functions:
  ProgramCreateWithIL:
    params:
      hContext: context
      pIL: const address
      length: usize
      pProperties: { type: ref program_properties, optional: true }
      phProgram: { type: program, dir: out, owns: new }
    rules:
      INVALID_NULL_POINTER: pProperties.count > 0 and pProperties.pMetadatas == null
      INVALID_SIZE: [pProperties.pMetadatas != null and pProperties.count == 0, length == 0]
    errors: { INVALID_BINARY: "", COMPILER_NOT_AVAILABLE: "" }

  ProgramCreateWithBinary:
    params:
      hContext: context
      numDevices: u32
      phDevices: { type: device, len: numDevices, const: false }
      pLengths: { type: usize, len: numDevices, const: false }
      ppBinaries: { type: ref u8, len: numDevices, const: false }
      pProperties: { type: ref program_properties, optional: true }
      phProgram: { type: program, dir: out, owns: new }
    rules:
      INVALID_NULL_POINTER: pProperties.count > 0 and pProperties.pMetadatas == null
      INVALID_SIZE: [pProperties.pMetadatas != null and pProperties.count == 0, numDevices == 0]
    errors: { INVALID_NATIVE_BINARY: "" }

  ProgramBuild:
    params: { hContext: context, hProgram: program, pOptions: { type: string, optional: true } }
    errors: { PROGRAM_BUILD_FAILURE: "" }

  ProgramCompile:
    params: { hContext: context, hProgram: program, pOptions: { type: string, optional: true } }
    errors: { PROGRAM_BUILD_FAILURE: "" }

  ProgramLink:
    params:
      hContext: context
      count: u32
      phPrograms: { type: program, len: count }
      pOptions: { type: string, optional: true }
      phProgram: { type: program, dir: out, owns: new }
    rules:
      INVALID_SIZE: count == 0
    errors: { PROGRAM_LINK_FAILURE: "" }

  ProgramRetain:
    params: { hProgram: { type: program, owns: retain } }

  ProgramRelease:
    params: { hProgram: { type: program, owns: release } }

  ProgramGetFunctionPointer:
    params:
      hDevice: device
      hProgram: program
      pFunctionName: string
      ppFunctionPointer: { type: address, dir: out }
    errors: { INVALID_KERNEL_NAME: "", FUNCTION_ADDRESS_NOT_AVAILABLE: "", UNSUPPORTED_FEATURE: "" }

  ProgramGetGlobalVariablePointer:
    params:
      hDevice: device
      hProgram: program
      pGlobalVariableName: string
      pGlobalVariableSizeRet: { type: usize, dir: out, optional: true }
      ppGlobalVariablePointerRet: { type: address, dir: out }
    errors: { INVALID_VALUE: "" }

  ProgramGetInfo:
    params:
      hProgram: program
      propName: program_info
      propSize: usize
      pPropValue: { type: bytes, dir: out, optional: true, len: propSize, typed_by: propName }
      pPropSizeRet: { type: usize, dir: out, optional: true, total_of: pPropValue }
    rules:
      INVALID_SIZE: propSize == 0 and pPropValue != null
      INVALID_NULL_POINTER:
        - propSize != 0 and pPropValue == null
        - pPropValue == null and pPropSizeRet == null
    errors: { UNSUPPORTED_ENUMERATION: "", OUT_OF_RESOURCES: "", OUT_OF_HOST_MEMORY: "" }

  ProgramGetBuildInfo:
    params:
      hProgram: program
      hDevice: device
      propName: program_build_info
      propSize: usize
      pPropValue: { type: bytes, dir: out, optional: true, len: propSize, typed_by: propName }
      pPropSizeRet: { type: usize, dir: out, optional: true, total_of: pPropValue }

  ProgramSetSpecializationConstants:
    params:
      hProgram: program
      count: u32
      pSpecConstants: { type: specialization_constant_info, len: count }
    rules:
      INVALID_SIZE: count == 0
    errors: { UNSUPPORTED_FEATURE: "", INVALID_VALUE: "", INVALID_SPEC_ID: "" }

  ProgramGetNativeHandle:
    params: { hProgram: program, phNativeProgram: { type: native_handle, dir: out } }
    errors: { UNSUPPORTED_FEATURE: "" }

  ProgramCreateWithNativeHandle:
    params:
      hNativeProgram: { type: native_handle, unchecked: true }
      hContext: context
      pProperties: { type: ref program_native_properties, optional: true }
      phProgram: { type: program, dir: out, owns: new }
    errors: { UNSUPPORTED_FEATURE: "" }
