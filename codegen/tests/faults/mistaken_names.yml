handles:
  pot_handle: A thing of clay.
  shelf: Holds pots.
constants:
  KN_MOST_POTS: { value: 4, doc: The prefix is added. }
  mostShelves: { value: 4, doc: Not in upper case. }
enums:
  glaze_t:
    doc: The suffix is added.
    values: { MATT: Dull. }
  clay:
    doc: What a pot is made of.
    values: { CLAY_RED: The name of the enum is added. }
structs:
  PotSize: { doc: Not in lower case., fields: { width: u32 } }
functions:
  knKilnFire: { doc: The prefix is added., params: { hKiln: kiln } }
  KnKilnVent: { doc: In any case., params: { hKiln: kiln } }
  kilnOpen: { doc: No capital., params: { hKiln: kiln } }
  KlinClose: { doc: Two letters are swapped., params: { hKiln: kiln } }
  KilLoad: { doc: One is missing., params: { hKiln: kiln } }
  Kilnempty: { doc: The words run together., params: { hKiln: kiln } }
  ShelfDust: { doc: Its class is not listed., params: { hShelf: shelf } }
  KillSwitch: { doc: As meant., class: "" }
  Start: { doc: Belongs to no class. }
  PtoThrow: { doc: Its class is short. }
  OvenLight: { doc: Far from its class., params: { hKiln: kiln } }
  KilnKilnStoke: { doc: The class twice. }
  Kiln_sweep: { doc: Two cases in one name. }
