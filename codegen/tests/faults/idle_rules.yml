constants:
  LEAST: { value: 0, doc: The fewest pots. }
structs:
  load:
    doc: What goes into a kiln.
    fields: { pots: u8 }
    rules: { INVALID_SIZE: pots > 255 }
functions:
  KilnLoad:
    doc: Each of these always holds.
    params: { size: usize, heat: i32 }
    rules:
      INVALID_SIZE:
        - size >= LEAST
        - size == size
        - size != 1 or size != 2
        - heat < 0 or heat >= 0
  KilnFire:
    doc: None of these ever does.
    params: { hKiln: kiln, size: usize }
    rules:
      INVALID_SIZE:
        - size < 0
        - size > 8 and size < 4
        - size % 4 == 4
        - size / 0 == 1
        - hKiln == null
  KilnVent:
    doc: These have a part that does nothing.
    params: { size: usize, pLoad: { type: load, dir: out } }
    rules:
      INVALID_SIZE: [size > 8, size > 16, size == 1 or size < 0, pLoad.pots == 0]
  KilnStack:
    doc: A test for overflow, a name twice, and two rules that leave no call.
    params: { offset: usize, size: usize }
    rules:
      INVALID_SIZE: [offset + size < offset, size % size != 0, size < 4, size >= 4]
  KilnWeigh:
    doc: These are as meant.
    params: { size: usize, heat: i32, pLoad: { type: ref load, optional: true } }
    rules:
      INVALID_SIZE: [size > 16, size > 8, heat < 0, size - 4 < 0, pLoad == null and size != 0, size % heat != 0]
