# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  device_info:
    extend: true
    values:
      DEVICE_WAIT_SUPPORT_EXP: { value: 0x6002, type: boolean }

functions:
  DeviceWaitExp:
    params: { hDevice: device }
