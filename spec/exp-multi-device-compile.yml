# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  device_info:
    extend: true
    values:
      MULTI_DEVICE_COMPILE_SUPPORT_EXP: { value: 0x6000, type: boolean }

flags:
  exp_program_flags:
    values:
      ALLOW_UNRESOLVED_SYMBOLS: { bit: 0 }

functions:
  ProgramBuildExp:
    params:
      hProgram: program
      numDevices: u32
      phDevices: { type: device, len: numDevices, const: false }
      flags: exp_program_flags
      pOptions: { type: string, optional: true }
    errors: { PROGRAM_BUILD_FAILURE: "" }

  ProgramCompileExp:
    params:
      hProgram: program
      numDevices: u32
      phDevices: { type: device, len: numDevices, const: false }
      flags: exp_program_flags
      pOptions: { type: string, optional: true }
    errors: { PROGRAM_BUILD_FAILURE: "" }

  ProgramLinkExp:
    params:
      hContext: context
      numDevices: u32
      phDevices: { type: device, len: numDevices, const: false }
      flags: exp_program_flags
      count: u32
      phPrograms: { type: program, len: count }
      pOptions: { type: string, optional: true }
      phProgram: { type: program, dir: out, owns: new }
    rules:
      INVALID_SIZE: count == 0
    errors: { PROGRAM_LINK_FAILURE: "" }
