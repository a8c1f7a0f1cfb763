# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  device_info:
    extend: true
    values:
      "2D_BLOCK_ARRAY_CAPABILITIES_EXP": { value: 0x2022, type: exp_device_2d_block_array_capability_flags }

flags:
  exp_device_2d_block_array_capability_flags:
    values:
      LOAD: { bit: 0 }
      STORE: { bit: 1 }
