--- { type: header, desc: Beds, ordinal: "1" }
--- { type: class, desc: A wrapper, name: $xBed }
--- { type: enum, desc: Soils, name: $x_soil_flags_t, etors: [{ name: SAND, desc: Dry }, { name: CLAY, desc: Wet }] }
---
type: struct
desc: What a bed is like
name: $x_bed_properties_t
base: $x_base_properties_t
members:
  - { type: char, name: "name[$X_MAX_NAME]", desc: "[out] its name" }
  - { type: char, name: "label[$X_MAX_LABEL]", desc: "[out] its label" }
  - { type: $x_soil_flag_t, name: type, desc: "[out] one soil" }
---
type: function
desc: Starts
class: $x
name: Init
params: [{ type: $x_soil_flags_t, name: flags, desc: "[in] soils" }]
---
type: function
desc: { "1.4": Rakes slowly, "1.10": Rakes a bed }
version: "1.17"
class: $xBed
name: Rake
params: [{ type: $x_bed_handle_t, name: hBed, desc: "[in] the bed" }]
---
type: function
desc: Weeds
version: "1.4"
class: $xBed
name: Weed
params: [{ type: $x_bed_handle_t, name: hBed, desc: "[in] the bed" }]
---
type: function
desc: Waters
version: 1.10
class: $xBed
name: Water
params:
  - { type: $x_bed_handle_t, name: hBed, desc: "[in] the bed" }
  - { type: uint32_t, name: litres, desc: "[in] how much" }
returns:
  - $X_RESULT_ERROR_INVALID_SIZE: ["`litres > $X_MAX_NAME`"]
---
type: function
desc: Describes
class: $xBed
name: GetProperties
params:
  - { type: $x_bed_handle_t, name: hBed, desc: "[in] the bed" }
  - { type: $x_bed_properties_t*, name: pProperties, desc: "[in,out] the answer" }
---
type: function
desc: Lists
class: $xBed
name: GetExp
params:
  - { type: uint32_t*, name: pCount, desc: "[in,out] how many" }
  - { type: $x_bed_handle_t*, name: phBeds, desc: "[in,out][optional][range(0, *pCount)] the beds" }
---
type: function
desc: Needs another header
class: $xBed
name: Hose
condition: $X_ENABLE_HOSES
params: [{ type: hose_t, name: hose, desc: "[in] a hose" }]
--- { type: function, desc: A draft, version: "9999.0", class: $xBed, name: Pave, params: [] }
---
type: function
desc: A digit in the middle of its name
version: "1.17"
class: $xBed
name: GetB2BPath
params: [{ type: $x_bed_handle_t, name: hBed, desc: "[in] the bed" }]
