--- { type: header, desc: Shortcuts, ordinal: "0" }
---
type: default_struct
desc: A bed to start with
class: $r
name: $xDefaultBed
base: gd_bed_properties_t
members:
  - { type: $x_structure_type_t, name: stype, desc: "[in] the tag", init: $X_STRUCTURE_TYPE_BED_PROPERTIES }
  - { type: void *, name: pNext, desc: "[in] the next", init: NULL }
  - { type: $x_soil_flags_t, name: type, desc: "[in] soils", init: $X_SOIL_FLAG_SAND | $X_SOIL_FLAG_CLAY }
---
type: function
desc: Returns a handle
class: $r
name: GetDefaultBed
params: []
returns: { type: gd_bed_handle_t, desc: the bed, success: the bed, failure: [nullptr] }
