structs:
  size: { fields: { width: u32 } }
  glaze_desc: { base: base_desc, tag: auto, extends: [size], fields: { colour: u32 } }
functions:
  KilnFire: { since: "1.18", params: { hKiln: kiln }, rules: { INVALID_SIZE: 1 == 0 } }
