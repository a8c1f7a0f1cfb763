# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  device_info:
    extend: true
    values:
      PER_EVENT_PROFILING_SUPPORT_EXP: { value: 0x20a0, type: boolean }
