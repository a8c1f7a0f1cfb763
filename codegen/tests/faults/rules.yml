structs:
  size: { doc: Two lengths., fields: { width: u32, sides: array 2 u32 } }
functions:
  KilnLoad:
    doc: Puts pots in.
    params:
      hKiln: kiln
      weight: f32
      count: u32
      pSize: ref size
      pCount: { type: u32, dir: inout }
      pFirst: { type: u8, len: weight }
      pSecond: { type: u8, len: pCount }
      pThird: { type: u8, len: count }
      pFourth: { type: u8, len: "pThird[0]" }
    rules:
      SUCCESS: count == 1
      INVALID_SIZE:
        - count
        - hKiln
        - hKiln > 3
        - count == 0 && count == 1
        - count +
        - 1 < count < 3
        - pSize.widht == 0
        - count.width == 0
        - count[0] == 0
        - pSize.sides[2] == 0
        - (if count == 0 then 1 else hKiln) == 1
