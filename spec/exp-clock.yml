# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  device_info:
    extend: true
    values:
      CLOCK_SUB_GROUP_SUPPORT_EXP: { value: 0x2060, type: boolean }
      CLOCK_WORK_GROUP_SUPPORT_EXP: { value: 0x2061, type: boolean }
      CLOCK_DEVICE_SUPPORT_EXP: { value: 0x2062, type: boolean }
