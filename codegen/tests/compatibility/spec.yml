# A spec with a place for every key, each of its files under its name. `keys.yml` edits it.
api:
  format: 1
  prefix: kn
  version: "1.17"
  classes: [Pot]
  conventions: {}
  private_range: { first: 0x1000, last: 0xffff }
  results: { enum: result, success: SUCCESS, internal: ERROR_UNKNOWN }

empty: {}

lids:
  functions:
    LidLift: { params: { height: u32 } }

more:
  enums:
    clay: { extend: true, values: { BLACK: { value: 9 } } }

pots:
  macros:
    TWICE: { cases: [{ body: "2" }] }
    WIDE: { cases: [{ if: defined(A), body: "1" }, { body: "0" }] }
  constants:
    MOST: { value: 16 }
    MAKER: { text: Wedge }
  aliases:
    heat: { type: u32 }
  handles:
    kiln: {}
    wheel: {}
    pot: {}
  enums:
    result:
      values:
        SUCCESS: { value: 0 }
        DONE: { value: 1 }
        ERROR_UNKNOWN: { value: 2 }
        ERROR_COLD: { value: 3 }
        ERROR_HOT: { value: 4 }
    outcome:
      values: { SUCCESS: { value: 0 }, ERROR_UNKNOWN: { value: 2 } }
    edition: { values: { FIRST: { value: 0x10000 } } }
    printing: { values: { FIRST: { value: 0x10000 } } }
    glaze: {}
    clay:
      values: { RED: { value: 0 }, WHITE: { value: 1 }, BLUE: {} }
    pot_info:
      values:
        WEIGHT: { value: 0, type: u32 }
        KILN: { value: 1, type: kiln }
        AGE: { value: 2 }
    mark_kind:
      values: { NUMBER: { value: 0 }, LETTER: { value: 1 } }
    structure_type:
      values: { NONE: { value: 0 } }
  flags:
    pot_flags:
      values: { LID: { bit: 0 }, SPOUT: {} }
  structs:
    base_desc:
      fields: &link
        stype: { type: structure_type, role: tag }
        pNext: { type: const opaque, role: next, optional: true }
    base_properties: { fields: *link }
    kiln_desc: { base: base_desc, tag: 1 }
    pot_desc: { base: base_desc, tag: 2 }
    rim_desc: { base: base_desc, tag: 3, fields: { width: u32 } }
    shape: { fields: { width: u32 } }
    link: { fields: { stype: { type: structure_type, role: tag }, pNext: { type: const opaque, optional: true } } }
    marking:
      fields: { kind: mark_kind, other: mark_kind, mark: { type: mark, tagged_by: kind } }
    stamping:
      fields: { kind: mark_kind, other: mark_kind, stamp: { type: stamp } }
  presets:
    SLIM: { type: shape }
  unions:
    mark: { fields: { number: { type: u64 } } }
    stamp: { fields: { number: u64 } }
  callbacks:
    done: { params: { pData: opaque } }
    tick: {}
  formulas:
    room: { params: { rows: integer }, value: "4" }
  groups:
    firing: {}
    timing: { params: { minutes: u32 } }
    pricing: { params: { price: u32 } }
  functions:
    KilnGet: { params: { phKiln: { type: kiln, dir: out, owns: permanent } } }
    PotCreate: { params: { hKiln: kiln, hWheel: wheel, phPot: { type: pot, dir: out, owns: new } } }
    PotRetain: { params: { hPot: { type: pot, owns: retain } } }
    PotRelease: { params: { hPot: { type: pot, owns: release } } }
    PotFind: { params: { phPot: { type: pot, dir: out } } }
    PotGetInfo:
      params:
        hPot: pot
        query: pot_info
        size: usize
        pValue: { type: bytes, dir: out, len: size, optional: true, typed_by: query }
        pSize: { type: usize, dir: out, optional: true, total_of: pValue }
    PotFire: { params: { hPot: pot, heat: heat, fuel: u32 }, with: [firing, timing] }
    PotCount: {}
    PotStack: { params: { hPot: pot, shelf: u32 }, stores: "true" }
    PotExplain: { params: { ppMessage: { type: string, dir: out }, pCode: { type: i32, dir: out } } }
    PotFill:
      params:
        hPot: { type: pot }
        count: { type: usize }
        other: usize
        clay: { type: clay }
        glaze: glaze
        pName: { type: string }
        pMemory: { type: address }
        pRoom: { type: address, extent: room(count) }
        pBytes: { type: bytes, len: count }
        pItems: { type: u32, len: count }
        ppRows: { type: ref u8, len: count }
        pLengths: { type: usize, len: count }
        pWidths: { type: usize, len: count }
    PotRead:
      params:
        hPot: pot
        count: u32
        other: u32
        pLevel: { type: u32, dir: out }
        pItems: { type: u32, dir: out, optional: true, len: count }
        pOthers: { type: u32, dir: out, optional: true, len: other }
        pTotal: { type: u32, dir: out, optional: true }
    PotPour: { params: { hPot: { type: pot, bounds: { room: [count] } }, count: usize } }
    PotWatch: { params: { hPot: pot, pfnDone: done, pfnFailed: done, pData: { type: opaque } } }
