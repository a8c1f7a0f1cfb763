macros:
  API: { doc: Two last cases., cases: [a, b] }
constants:
  NEITHER: { doc: No value. }
enums:
  heat:
    doc: How hot.
    values:
      LOW: { bit: 0, doc: Not a flag. }
      HIGH: { value: 0x80000000, doc: Past an int. }
      BOTH: { value: 3, of: [LOW, HIGH], doc: Said twice. }
      SELF: { of: SELF, doc: Repeats itself. }
flags:
  vents: { doc: Misnamed., values: { TOP: { bit: 32, doc: Past the last bit. } } }
functions:
  KilnLoad:
    doc: Puts pots in.
    since: one
    role: tag
    params:
      hKiln: { type: kiln, owns: new }
      count: { type: u32, optional: true, extent: count }
      pData: { type: opaque, data_of: count }
