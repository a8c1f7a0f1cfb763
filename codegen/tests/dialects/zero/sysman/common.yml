--- { type: header, desc: Care of the garden, ordinal: "0" }
--- { type: handle, desc: A bed, class: $sBed, name: $s_bed_handle_t, alias: $x_bed_handle_t }
--- { type: handle, desc: A pump, class: $sPump, name: $s_pump_handle_t }
--- { type: handle, desc: A pump again, class: $sPump, name: $s_pump_handle_t }
--- { type: macro, desc: No limit, name: $S_NO_LIMIT, value: (~(0ULL)) }
--- { type: macro, desc: Under another prefix, name: $X_MAX_PUMPS, value: "4" }
--- { type: macro, desc: Under another prefix, name: "$X_HALF( _n )", value: "( _n / 2 )" }
---
type: enum
desc: Tags
name: $s_structure_type_t
etors:
  - { name: BED_PROPERTIES, value: "0x1", desc: $s_bed_properties_t }
  - { name: BED_STATE, value: "0x1", desc: $s_bed_state_t }
---
type: enum
desc: A name with a tag gets the prefix all the same
name: $s_flow_t
etors:
  - { name: NONE, value: "0", desc: Shut }
  - { name: $S_TRICKLE, desc: Slow }
---
type: struct
desc: The base
name: $s_base_properties_t
members:
  - { type: $s_structure_type_t, name: stype, desc: "[in] the tag" }
  - { type: void*, name: pNext, desc: "[in,out][optional] the next" }
---
type: struct
desc: It has the core's name
name: $s_bed_properties_t
base: $s_base_properties_t
members:
  - { type: $x_bed_properties_t, name: core, desc: "[out] the core's" }
  - { type: $s_flow_t, name: "flows[$X_MAX_PUMPS]", desc: "[out] each pump's" }
---
type: struct
desc: It shares a tag
name: $s_bed_state_t
base: $s_base_properties_t
members: [{ type: $x_bool_t, name: gen, desc: "[out] dry" }]
---
type: struct
desc: It has no tag
name: $s_pump_state_t
base: $s_base_properties_t
members: [{ type: double, name: Pressure, desc: "[out] in bar" }]
---
type: struct
desc: It spells its base out, and has no tag
name: $s_pump_config_t
members:
  - { type: $s_structure_type_t, name: stype, desc: "[in] the tag" }
  - { type: void*, name: pNext, desc: "[in][optional] the next" }
---
type: function
desc: It has the core's name
class: $s
name: Init
params: [{ type: uint32_t, name: flags, desc: "[in] none" }]
---
type: function
desc: It has the core's name
class: $sBed
name: GetProperties
params:
  - { type: $s_bed_handle_t, name: hBed, desc: "[in] the bed" }
  - { type: $s_bed_properties_t*, name: pProperties, desc: "[in,out] the answer" }
---
type: function
desc: Its range lacks a star
class: $sBed
name: EnumPumps
params:
  - { type: $s_bed_handle_t, name: hBed, desc: "[in] the bed" }
  - { type: uint32_t*, name: pCount, desc: "[in,out] how many" }
  - { type: $s_pump_handle_t*, name: phPumps, desc: "[in,out] [range(0, pCount)] the pumps" }
