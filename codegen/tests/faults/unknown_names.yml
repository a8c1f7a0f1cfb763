enums:
  heat: { doc: How hot., values: { LOW: Warm., HIGH: Glowing. } }
structs:
  pot_desc: { doc: A pot., base: base_desk, fields: { name: array MAX_NAME char } }
functions:
  KilnLoad:
    doc: Puts pots in.
    class: Kilm
    params:
      hKiln: klin
      weight: uint32_t
      size: usize
      heat: heat
      pData: { type: bytes, len: sise }
      pCount: { type: u32, dir: out, total_of: pDate }
    with: [command]
    rules:
      INVALID_SISE: size == 0
      UNKNOWN: [heat == HIHG, heat == heat.LOWW, is_power_of_2(size)]
    errors:
      OUT_OF_CLAY: There is none left.
    trace: { device: kernal }
