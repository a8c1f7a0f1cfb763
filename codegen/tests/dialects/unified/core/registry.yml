--- { type: header, desc: Ids, ordinal: "-1" }
---
type: enum
desc: Ids
name: $x_function_t
etors:
  - { name: WHEEL_GET_INFO, value: "1", desc: An id }
  - { name: WHEEL_GREASE, value: "2", desc: Its function has gone }
  - { name: WHEEL_USM_FILL2_D_EXP, value: "36", desc: Spelt the old way }
  - { name: WHEEL_CORN_2_FLOUR_EXP, value: "37", desc: The digit is a word }
  - { name: TENSOR_MAP_ENCODE_IM_2_COL_EXP, value: "38", desc: An id that UR has }
