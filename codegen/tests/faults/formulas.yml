enums:
  kiln_info:
    doc: What can be asked of a kiln.
    values:
      SHELVES: { type: u32, doc: How many it has. }
      MAKER: { type: string, doc: Who built it. }
formulas:
  area: { params: { width: integer, height: integer }, value: width * hieght }
  unfinished: { params: { size: integer }, value: size + }
  forever: { params: { size: integer }, value: ever(size) }
  ever: { params: { size: integer }, value: forever(size) }
  answer: { params: { size: integer }, value: size }
  narrow: { params: { size: u8 }, value: size }
  half: { params: { size: integer }, value: size / 2 }
  is_maker: { params: { query: kiln_info }, value: if query == MAKER then 1 else 0 }
functions:
  KilnLoad:
    doc: Fills a kiln.
    params:
      hKiln: kiln
      size: usize
      pTooFew: { type: address, extent: area(size) }
      pWrongType: { type: address, extent: is_maker(size) }
      pUnknown: { type: address, extent: halve(size) }
      pNoNumber: { type: address, extent: "answer(hKiln, kiln_info.MAKER)" }
      pNeverAsked: { type: address, extent: "answer(hKiln, kiln_info.SHELVES)" }
      pConstant: { type: const address, written: false }
    rules:
      UNKNOWN: [half(size) == 0, "answer(hKiln, kiln_info.SHELVES) == 0"]
