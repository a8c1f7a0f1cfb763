type: macro
desc: Has no prefix.
name: BIT( _i )
value: ( 1 << _i )
---
type: enum
desc: How a call went.
name: $x_result_t
etors:
  - { name: SUCCESS, value: "0", desc: It worked. }
  - { name: ERROR_UNKNOWN, value: "1", desc: It failed. }
  - { name: ERROR_COLD, value: "1 +", desc: Half a sum. }
---
type: enum
desc: What can be asked of a kiln.
name: $x_kiln_info_t
typed_etors: true
etors:
  - { name: HEAT, desc: "[uint32_t] In kelvins." }
  - { name: LOAD, desc: Has no type. }
---
type: function
desc: Heats.
name: Fire
params:
  - { type: "uint32_t (", name: odd, desc: "[in] Half a declarator." }
  - { type: uint32_t, name: heat, desc: "[in][optinal] A slip." }
  - { type: uint32_t, name: count, desc: "[in][range(0, heat)] Not a pointer." }
  - { type: uint32_t, name: result, desc: "[out] Not a pointer." }
  - { type: "uint32_t*", name: pItems, desc: "[in][range(0, many of them)] Prose." }
---
type: struct
desc: Only on another system.
name: $x_window_t
condition: "defined(_WIN32)"
members: [{ type: uint32_t, name: width, desc: "[in] In pixels." }]
