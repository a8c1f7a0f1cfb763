constants:
  TOO_LARGE: { value: 0x10000000000000000 }
  TOO_SMALL: { value: -9223372036854775809 }
  SUFFIXED: { value: 1ULL }
  BOTH: { value: 1, text: one }
  NEITHER: { text: ~ }
  ENDS_EARLY: { text: "a\0b" }
enums:
  glaze: { values: { MATT: { value: 0xffffffffffffffff }, GLOSS: { value: 0x80000000 } } }
structs:
  glaze_desc: { base: base_desc, tag: 0xffffffffffffffff }
functions:
  KilnFire:
    id: 0x8000000000000000
    params: { size: u64 }
    rules: { INVALID_SIZE: [size > 0x10000000000000000, size == -1] }
