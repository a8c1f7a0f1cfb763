--- { type: macro, desc: A bit, name: "$X_BIT( _i )", value: "( 1 << _i )" }
--- { type: handle, desc: A kiln, class: $xKiln, name: $x_kiln_handle_t }
--- { type: handle, name: $x_pot_handle_t }
---
type: enum
desc: How a call went.
name: $x_result_t
etors:
  - { name: SUCCESS, value: "0", desc: It worked. }
  - { name: ERROR_UNKNOWN, value: "1", desc: It failed. }
---
type: enum
desc: Vents.
name: $x_vent_flags_t
etors:
  - { name: TOP, value: "$X_BIT(0)", desc: The flue. }
  - { name: SIDE, value: "$X_BIT(0)", desc: On the same bit. }
  - { name: FLUE, value: $X_VENT_FLAG_TOP, desc: Another name. }
  - { name: $X_VENT_FLAG_DOOR, value: "$X_BIT(1)", desc: Written whole. }
---
type: enum
desc: Ids.
name: $x_function_t
etors:
  - { name: KILN_FIRE, value: "1", desc: An id. }
  - { name: KLIN_COOL, value: "2", desc: An id. }
  - { name: KILN_KILN_VENT, value: "3", desc: An id. }
--- { type: function, desc: Heats., class: $xKiln, name: Fire }
--- { type: function, desc: A misspelt class., class: $xKlin, name: Cool }
--- { type: function, desc: The class twice., class: $xKiln, name: KilnVent }
--- { type: function, desc: Has no id., class: $xKiln, name: Open }
