structs:
  size: { doc: A size., fields: { width: u32 } }
  glaze_desc: { doc: A glaze., base: base_desc, tag: auto, extends: [size], fields: { colour: u32 } }
functions:
  KilnFire: { doc: Heats., since: "1.18", params: { hKiln: kiln }, rules: { INVALID_SIZE: 1 == 0 } }
