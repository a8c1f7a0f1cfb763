# A mill, in the form of Unified Runtime's spec. Each document shows one habit of its releases.
--- { type: header, desc: Mills, ordinal: "0" }
--- { type: handle, desc: A wheel, class: $xWheel, name: $x_wheel_handle_t }
--- { type: handle, desc: The driver's own, name: $x_native_handle_t }
--- { type: typedef, desc: A property, name: $x_property_t, value: intptr_t }
--- { type: typedef, desc: A file, name: $x_file_t, value: [{ if: Windows, value: HANDLE }, { else: "", value: int }] }
--- { type: enum, desc: Versions, name: $x_api_version_t, etors: [{ name: "0_9", value: "$X_MAKE_VERSION( 0, 9 )", desc: Old }] }
---
type: enum
desc: Results
name: $x_result_t
etors:
  - { name: SUCCESS, value: "0", desc: Done }
  - { name: ERROR_INVALID_SIZE, desc: Too large }
  - { name: ERROR_UNKNOWN, value: "0x7ffffffe", desc: Failed }
---
type: enum
desc: Queries
name: $x_wheel_info_t
typed_etors: True
etors:
  - { name: NAME, desc: "[char[]] Its name" }
  - { name: SPEEDS, desc: "[size_t[]][optional-query] Its speeds" }
  - { name: GRIT, desc: "[cl_uint] Of a type that does not exist" }
---
type: fptr_typedef
desc: A callback
name: $x_stopped_t
return: void
params: [{ type: void*, name: pUserData, desc: "[in][out] data" }]
---
type: union
desc: Nothing says what tags it
name: $x_load_t
tag: $x_wheel_info_t
members: [{ type: "uint32_t[3]", name: sacks, desc: "[in] sacks", tag: $X_WHEEL_INFO_NAME }]
---
type: function
desc: Answers a query
class: $xWheel
name: GetInfo
ordinal: "0"
params:
  - { type: $x_wheel_handle_t, name: hWheel, desc: "[in] the wheel" }
  - { type: $x_wheel_info_t, name: propName, desc: "[in] the query" }
  - { type: size_t, name: propSize, desc: "[in] room" }
  - { type: void*, name: pPropValue, desc: "[out][optional][typename(propName, propSize)] the answer" }
  - { type: size_t*, name: pPropSizeRet, desc: "[out][optional] its size" }
returns:
  - $X_RESULT_ERROR_INVALID_SIZE:
      - "`propSize == 0 && pPropValue != NULL`"
      - "`propSise > 64`"
      - "`hWheel > propName`"
      - The answer does not fit.
  - $X_RESULT_ERROR_JAMMED
---
type: function
desc: It has its id beside it
class: $x
name: TearDown
id: 104
params: [{ type: $x_native_handle_t, name: hNative, desc: "[in][nocheck] the driver" }]
