handles:
  pot: { doc: A thing of clay., invalid: SUCCESS }
enums:
  glaze: { doc: A finish., values: { MATT: 0, GLOSS: { value: 1, doc: "1" } } }
  door_flags: { doc: In the wrong section., values: { FRONT: For pots., BACK: For wood. } }
flags:
  vent_flags: { doc: Vents., values: { TOP: { value: 1, doc: The flue. }, SIDE: { value: 3, doc: A hole. }, BASE: 2 } }
structs:
  pot_desc: { doc: A pot., base: base_desc, tag: auto }
  lid_desc: { doc: A lid., base: base_desc, tag: POT_DESC }
functions:
  KilnFire: { doc: Heats., params: { hKiln: { type: kiln, on_null: SUCCESS } } }
