# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  device_info:
    extend: true
    values:
      IS_INTEGRATED_GPU: { value: 0x2070, type: boolean }
