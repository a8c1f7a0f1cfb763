enums:
  glaze: { values: { MATT: {}, GLOSS: {} } }
structs:
  pot: { fields: { width: u8, glaze: glaze, lid: bool, weight: f32, pName: string } }
presets:
  NO_TYPE: {}
  NO_STRUCT: { type: glaze }
  WRONG: { type: pot, values: { widht: 1, width: 256, glaze: MAT, lid: 2, weight: 1e99, pName: jug } }
  MIXED: { type: pot, values: { glaze: MATT | GLOSS } }
