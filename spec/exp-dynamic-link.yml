# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  device_info:
    extend: true
    values:
      DYNAMIC_LINK_SUPPORT_EXP: { value: 0x6003, type: boolean }

functions:
  ProgramDynamicLinkExp:
    params: { hContext: context, count: u32, phPrograms: { type: program, len: count } }
    rules:
      INVALID_SIZE: count == 0
    errors: { PROGRAM_LINK_FAILURE: "", UNSUPPORTED_FEATURE: "" }
