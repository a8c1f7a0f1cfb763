--- { type: header, desc: Tools }
--- { type: handle, desc: A pump of the tools' own, class: $tPump, name: $t_pump_handle_t }
--- { type: typedef, desc: The tables that no file defines, name: $t_core_callbacks_t, value: $x_callbacks_t }
---
type: typedef
desc: A function pointer
name: $t_alarm_t
returns: int
params: [{ type: void*, name: pUserData, desc: "[in] data" }]
---
type: union
desc: It has a base
name: $t_reading_t
base: $x_base_properties_t
members: [{ type: uint32_t, name: ui32, desc: "[out] a count" }]
---
type: function
desc: It takes arrays
class: $tPumpExp
name: Create
params:
  - { type: $x_bed_handle_t, name: hBed, desc: "[in] the bed" }
  - { type: const char, name: "name[$X_MAX_NAME]", desc: "[in] its name" }
  - { type: char, name: "label[GD_MAX_LABEL]", desc: "[in] its label" }
  - { type: $t_core_callbacks_t*, name: pCallbacks, desc: "[in] whom to tell" }
  - { type: $t_pump_handle_t*, name: phPump, desc: "[out] the pump" }
---
type: function
desc: It closes
class: $tPumpExp
name: Destroy
params: [{ type: $t_pump_handle_t, name: hPump, desc: "[in][release] the pump" }]
