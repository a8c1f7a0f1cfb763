# As `spec.yml`, for the keys of an API that one existing library serves.
api:
  format: 1
  prefix: kn
  version: "1.17"
  library: libkiln.so.1
  conventions: {}
  results: { enum: result, success: SUCCESS }

empty: {}

pots:
  constants:
    MOST: { value: 16 }
    NO_LENGTH: { value: 0xffffffff }
    ANY_LENGTH: { value: 0xfffffffe }
    RATIO: { float: "0.5" }
  aliases:
    heat: { type: u32 }
    label: { type: string }
  handles:
    pot: {}
    wheel: {}
  enums:
    result: { values: { SUCCESS: {}, DONE: {}, COOLING: {}, ERROR_COLD: {} } }
    clay: { values: { RED: {}, WHITE: {} } }
    glaze: { c_tag: glaze, values: { MATT: {} } }
  structs:
    shape: { fields: { width: { type: u32 }, depth: u8, height: u32 } }
    tagged: { c_tag: tagged, fields: { width: u32 } }
    hidden: { opaque: true }
    secret: { opaque: true }
    maybe: { opaque: true }
    text: { fields: { pData: { type: char, len: length }, length: usize } }
    name: { view: true, fields: { pData: { type: char, len: length }, length: usize } }
    padded: { fields: { used: { type: u32, bits: 3 }, rest: { type: u32, bits: 5 } } }
  unions:
    mark: { fields: { number: u64, letter: char } }
    stamp: { c_tag: stamp, fields: { number: u64 } }
  callbacks:
    done: { params: { pData: opaque } }
    log: { params: { pFormat: string } }
  variables:
    count: { type: u32 }
    maker: { type: string }
  functions:
    PotOpen: { returns: { type: pot, owns: new } }
    PotClose: { params: { hPot: { type: pot, owns: release } } }
    PotFire: { params: { hPot: pot, heat: { type: u32 } } }
    PotPrint: { params: { hPot: pot, pFormat: string } }
    PotName: { params: { hPot: pot, ppName: { type: string, dir: out } } }
    PotLabel: { params: { hPot: pot, pLabel: { type: string } } }
    PotSet: { params: { hPot: pot, pKeys: { type: u32 }, pPairs: { type: u32, until_zero: true } } }
    PotEach: { params: { hPot: pot, pfnDone: { type: done }, pData: { type: opaque, data_of: pfnDone } } }
    PotKeep: { params: { hPot: pot, pData: opaque, pOther: opaque, pfnDone: { type: done } } }
    PotMark: { params: { hPot: pot }, returns: { type: string } }
    PotMarkSize: { params: { hPot: pot }, returns: int }
    PotMarkRoom: { params: { hPot: pot }, returns: int }
    PotPour: { params: { hPot: pot, amount: u32, pInto: address }, forms: { pour_some: { doc: Pours. } } }
    Free: { params: { pMemory: address }, returns: void }
