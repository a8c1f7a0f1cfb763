doc: Each function gives back the count that it was given.

structs:
  batch:
    doc: Names that must be there, and heats that need not.
    fields:
      count: u32
      pNames: { type: string, len: count }
      pHeats: { type: u32, len: count, optional: true }
  plan:
    doc: Names and heats, each of which may be left out.
    fields:
      count: u32
      pNames: { type: string, len: count, optional: true }
      pHeats: { type: u32, len: count, optional: true }

groups:
  heats:
    doc: An optional array, and where its count goes.
    params:
      count: u32
      pHeats: { type: u32, len: count, optional: true }
      pSeen: { type: u32, dir: out }

functions:
  KilnName:
    doc: Shares the count with an array of strings.
    implemented_by: loader
    params: { heats: group, pNames: { type: string, len: count } }
  KilnChange:
    doc: Shares it with an array that is read and written.
    implemented_by: loader
    params: { heats: group, pLevels: { type: u32, dir: inout, len: count } }
  KilnMake:
    doc: Shares it with an output.
    implemented_by: loader
    params: { heats: group, pMade: { type: u32, dir: out, len: count } }
  KilnFill:
    doc: Shares it with the extent of an address.
    implemented_by: loader
    params: { heats: group, pRoom: { type: address, extent: count } }
  KilnPair:
    doc: Shares it with an array of twice the length.
    implemented_by: loader
    params: { heats: group, pPairs: { type: u32, len: count * 2 } }
