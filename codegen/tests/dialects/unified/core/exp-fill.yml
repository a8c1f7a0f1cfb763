--- { type: header, desc: An extension, ordinal: "99" }
---
type: enum
extend: true
typed_etors: true
desc: More queries
name: $x_wheel_info_t
etors:
  - { name: FILL_EXP, value: "0x2000", desc: "[bool] Whether it fills" }
  - { name: TAKEN_EXP, value: "1", desc: "[bool] Its value is taken" }
---
type: function
desc: Fills
class: $xWheel
name: USMFill2DExp
params:
  - { type: $x_wheel_handle_t, name: hWheel, desc: "[in] the wheel" }
  - { type: void*, name: pMem, desc: "[in][bounds(0, size)] memory" }
  - { type: size_t, name: size, desc: "[in] bytes" }
  - { type: $x_stopped_t, name: pfnStopped, desc: "[in] told at the end" }
  - { type: void*, name: pUserData, desc: "[in][optional] its data" }
---
type: function
desc: A digit in the middle of its name
class: $xWheel
name: Corn2FlourExp
params: [{ type: $x_wheel_handle_t, name: hWheel, desc: "[in] the wheel" }]
---
type: function
desc: A name that UR has
class: $x
name: TensorMapEncodeIm2ColExp
params: [{ type: $x_wheel_handle_t, name: hWheel, desc: "[in] the wheel" }]
