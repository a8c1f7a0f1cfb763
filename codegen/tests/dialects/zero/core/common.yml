# A garden, in the form of Level Zero's spec. Each document shows one habit of the real files.
--- { type: header, desc: $Maker gardens, ordinal: "0" }
--- { type: macro, desc: Packs a version, name: "$X_MAKE_VERSION( _major, _minor )", value: "(( _major << 16 )|_minor)" }
--- { type: macro, desc: A bit, name: "$X_BIT( _i )", value: "( 1 << _i )" }
--- { type: macro, desc: How calls are made, name: $X_APICALL, condition: defined(_WIN32), value: __cdecl, altvalue: "" }
--- { type: macro, desc: Longest name, name: $X_MAX_NAME, value: "16" }
--- { type: macro, desc: Longest label, name: $X_MAX_LABEL, value: "( $X_MAX_NAME * 2 )" }
--- { type: macro, desc: Off, name: $X_ENABLE_HOSES, value: "0" }
--- { type: typedef, desc: True or false, name: $x_bool_t, value: uint8_t }
--- { type: handle, desc: A bed, class: $xBed, name: $x_bed_handle_t }
---
type: enum
desc: Versions
name: $x_api_version_t
etors:
  - { name: "1_0", value: "$X_MAKE_VERSION( 1, 0 )", desc: The first }
  - { name: "1_17", value: "$X_MAKE_VERSION( 1, 17 )", desc: The latest, version: "1.17" }
---
type: enum
desc: Results
name: $x_result_t
etors:
  - { name: SUCCESS, value: "0", desc: Done }
  - { name: ERROR_INVALID_SIZE, value: "0x78000008", desc: "[Validation] Too large" }
  - { name: ERROR_UNKNOWN, value: "0x7ffffffe", desc: Failed }
---
type: enum
desc: Tags
name: $x_structure_type_t
etors:
  - { name: BED_PROPERTIES, value: "0x1", desc: $x_bed_properties_t }
---
type: struct
desc: The base
name: $x_base_properties_t
members:
  - { type: $x_structure_type_t, name: stype, desc: "[in] the tag" }
  - { type: void*, name: pNext, desc: "[in,out][optional] the next", init: nullptr }
--- { type: macro, desc: No bed has it, name: $X_NO_SERIAL, value: "0xFFFFFFFFFFFFFFFFULL" }
--- { type: macro, desc: Octal, name: $X_SHED_MODE, value: "0750" }
--- { type: macro, desc: Text that looks like a number, name: $X_PLOT, value: '"12"' }
