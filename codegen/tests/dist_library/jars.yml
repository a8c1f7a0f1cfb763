doc: Shelves and jars.

handles:
  shelf: A place for jars.
  jar: Holds one glaze.

enums:
  result: { values: { SUCCESS: {}, UNKNOWN: {} } }
  jar_info:
    values:
      LABEL: { type: string }
      GRAMS: { type: u32 }
      FINISH: { type: finish }
      AGE: { type: u32 }

flags:
  finish: { type: u32, style: defines, values: { MATT: {}, GLOSS: {}, ALL: { of: [MATT, GLOSS] } } }

functions:
  GetShelves:
    params:
      room: u32
      pShelves: { type: shelf, dir: out, optional: true, len: room, owns: permanent }
      pTotal: { type: u32, dir: out, optional: true, total_of: pShelves }
  GetJars:
    params:
      hShelf: shelf
      finishes: finish
      room: u32
      pJars: { type: jar, dir: out, optional: true, len: room, owns: permanent }
      pTotal: { type: u32, dir: out, optional: true, total_of: pJars }
  GetJarInfo:
    params:
      hJar: jar
      query: jar_info
      size: usize
      pAnswer: { type: bytes, dir: out, optional: true, len: size, typed_by: query }
      pSize: { type: usize, dir: out, optional: true, total_of: pAnswer }
  Stir:
    doc: The library is too old to have it.
    params: { hJar: jar }
