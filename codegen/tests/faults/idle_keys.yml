macros:
  CALL: { doc: How calls are made., cases: [{ if: defined(A), body: a }, { if: defined( A ), body: b }] }
handles:
  pot: { doc: A thing of clay., implemented_by: both }
enums:
  result: { extend: true, doc: More results., values: { ERROR_COLD: Not lit. } }
  glaze: { doc: A finish., values: { MATT: { doc: Dull., optional: true } } }
  kiln_info: { doc: Queries., values: { HEAT: { doc: In kelvins., type: u32 }, LOAD: In pots. } }
  mark_kind: { doc: Kinds of mark., values: { NUMBER: A number., LETTER: A letter. } }
flags:
  vent_flags: { doc: Vents., reserved_bits: [0], values: { TOP: { bit: 0, doc: The flue. } } }
unions:
  mark: { doc: A mark., fields: { number: { type: u32, when: NUMBER }, letter: u8 } }
structs:
  stamp: { doc: A mark with its kind., fields: { kind: mark_kind, mark: { type: mark, tagged_by: kind } } }
groups:
  timing: { doc: Used nowhere., params: { hours: u32 } }
functions:
  KilnFire:
    doc: Heats.
    since:
    params:
      pName: { type: string, optional: true, on_null: INVALID_SIZE }
      pHours: { type: u32, dir: out, const: true }
    rules: { INVALID_SIZE: [] }
    errors: { UNKNOWN: No fuel., ERROR_UNKNOWN: No air. }
  KilnCount: { doc: Counts., returns: u32, errors: { UNKNOWN: Too dark. } }
