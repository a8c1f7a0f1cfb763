doc: The same as `odd.h` declares.

constants:
  LEVEL: { value: 1, doc: Shows that the library's header is included. }
  DATA: { value: 2, c_name: data, doc: A word that the wrapper uses. }

enums:
  shape_kind:
    doc: Is a group of macros.
    type: c_uchar
    style: defines
    typedef: false
    values: { ROUND: { value: 0, c_name: Text, doc: A name of the wrapper's. }, FLAT: { value: 200, c_name: ODD_FLAT, doc: Is not. } }

handles:
  table: { doc: Has no typedef., type: mut odd, typedef: false }

callbacks:
  filter:
    doc: Is written out in place.
    typedef: false
    params: { user: opaque, text: { type: string, c_type: ref c_uchar } }
    returns: int

unions:
  measure:
    doc: Has no name.
    typedef: false
    fields: { radius: { type: f32, when: ROUND }, sides: { type: int, when: FLAT } }

structs:
  odd: { doc: Has the name that the namespace would., opaque: true, c_name: odd }
  corner: { doc: Is defined inside another., typedef: false, c_tag: corner, fields: { x: int } }
  pair: { doc: Has no name., typedef: false, fields: { low: u16, high: u16 } }
  shape:
    doc: Has an anonymous union.
    fields:
      kind: shape_kind
      measure: { type: measure, tagged_by: kind, anonymous: true }
  frame:
    doc: Is packed, and has fields that C++ cannot assign.
    packed: true
    fields:
      flag: u8
      version: { type: u32, c_type: const u32 }
      pair: { type: pair, anonymous: true }
      corner: corner
      gap: { type: u32, bits: 3, anonymous: true }
      level: { type: u32, bits: 5 }
  packet: { doc: Ends with a flexible array., fields: { length: u32, bytes: array 0 u8 } }

functions:
  TableNew: { doc: Makes a table., returns: { type: table, owns: new } }
  TableFree: { doc: Ends it., params: { table: { type: table, owns: release } }, returns: void }
  TableName: { doc: Is a macro too., params: { table: table }, returns: { type: string, c_type: ref c_uchar } }
  TableEach:
    doc: Gives the filter its name.
    params: { table: table, filter: { type: filter, during_call: true }, user: { type: opaque, data_of: filter } }
    returns: int
  PacketLength: { doc: Reads the length., params: { packet: ref packet }, returns: u32 }
  FirstNumber: { doc: Reads one., params: { numbers: va_list }, returns: int }
