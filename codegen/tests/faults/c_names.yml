flags:
  vent_flags: { c_name: kn_vent_t, values: { TOP: { bit: 0 } } }
  door_flags: { c_name: door_flags, values: { TOP: { bit: 0 }, SIDE: { bit: 1 } } }
  lid_flags: { c_name: lid_flags_t, values: { TOP: { bit: 0 }, SIDE: { bit: 1 } } }
  flue_flags: { c_name: kn-flue-flags, values: { TOP: { bit: 0 } } }
  damper: { values: { TOP: { bit: 0 } } }
enums:
  glaze: { c_name: Glaze, values: { MATT: {}, GLOSS: { c_name: knot } } }
