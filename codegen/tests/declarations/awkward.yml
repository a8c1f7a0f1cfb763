enums:
  tilt: { values: { LEFT: { value: -2 }, LEVEL: { value: 0 }, RIGHT: {} } }
  reach: { values: { FAR: { value: 0xffffffffffffffff } } }
structs:
  straddle:
    fields:
      first: u8
      low: { type: c_ushort, bits: 9 }
      wide: { type: u64, bits: 40 }
      gap: { type: int, bits: 0, anonymous: true }
      tilt: { type: tilt, bits: 2 }
      is_set: { type: bool, bits: 1 }
      last: c_short
  tight:
    packed: true
    fields:
      first: u8
      across: { type: u32, bits: 31 }
      more: { type: i32, bits: 7 }
      last: u64
  padded:
    fields:
      first: u8
      pad: { type: u64, bits: 3, anonymous: true }
      last: u8
  roomy: { align: 32, fields: { only: { type: u8, c_name: class } } }
unions:
  either:
    fields:
      few: { type: u32, bits: 5 }
      byte: u8
constants:
  LOWEST: { value: -9223372036854775808, type: c_longlong }
  BELOW: { float: -inf, type: f32 }
  THIRD: { float: 0.3333333333333333 }
