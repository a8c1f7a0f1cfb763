constants:
  POT_FLAGS_MASK: { value: 1, doc: Named like a derived macro. }
  DEPRECATED: { value: 1, doc: Named like a macro of every header. }
handles:
  usm_pool: One way to write it.
enums:
  usmPool: { doc: Another way., values: { A: First. } }
  heat: { doc: How hot., values: { RED_HOT: Glowing., RedHot: Again., FORCE_UINT32: Taken. } }
  heat_red: { doc: How red., values: { HOT: Both are KN_HEAT_RED_HOT. } }
  layout: { doc: Plain enumerators keep their underscores., values: { 8_8: Two bytes., "88": One number. } }
flags:
  pot_flags: { doc: How a pot is made., values: { GLAZED: Shiny. } }
structs:
  kiln_cool_params: { doc: Named like a parameter block., fields: { kn_kiln_handle_t: u32, maxHeat: u32, max_heat: u32 } }
functions:
  KilnUSMFill: { doc: One way to write it., params: { hKiln: kiln, count: u32, pCount: ref u32, pPCount: ref u32 } }
  KilnUsmFill: { doc: Another way., params: { hKiln: kiln } }
  Cool: { doc: Its method is that of KilnCool., class: Kiln, params: { hKiln: kiln } }
