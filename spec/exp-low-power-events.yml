# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  device_info:
    extend: true
    values:
      LOW_POWER_EVENTS_SUPPORT_EXP: { value: 0x2021, type: boolean }

flags:
  queue_flags:
    extend: true
    values:
      LOW_POWER_EVENTS_SUPPORT_EXP: { bit: 11 }

  exp_enqueue_ext_flags:
    values:
      LOW_POWER_EVENTS_SUPPORT: { bit: 11 }

structs:
  exp_enqueue_ext_properties:
    base: base_properties
    tag: 0x4000
    fields:
      flags: exp_enqueue_ext_flags

functions:
  EnqueueEventsWaitWithBarrierExt:
    params:
      hQueue: queue
      pProperties: { type: ref exp_enqueue_ext_properties, optional: true }
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: inout, optional: true, owns: new }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors: { IN_EVENT_LIST_EXEC_STATUS: "", INVALID_VALUE: "", OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "" }
