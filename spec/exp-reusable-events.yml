# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  device_info:
    extend: true
    values:
      REUSABLE_EVENTS_SUPPORT_EXP: { value: 0x2025, type: boolean }

flags:
  exp_event_flags:
    values:
      ENABLE_PROFILING: { bit: 0 }

structs:
  exp_event_desc:
    base: base_desc
    tag: 0x8000
    fields:
      flags: exp_event_flags

functions:
  EventCreateExp:
    params:
      hContext: context
      hDevice: device
      pEventDesc: ref exp_event_desc
      phEvent: { type: event, dir: out, owns: new }
    errors: { UNSUPPORTED_FEATURE: "", OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "" }
