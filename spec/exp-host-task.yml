# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  device_info:
    extend: true
    values:
      ENQUEUE_HOST_TASK_SUPPORT_EXP: { value: 0x9000, type: boolean }

  command:
    extend: true
    values:
      HOST_TASK_EXP: { value: 0x2200 }

flags:
  exp_host_task_flags:
    values:
      TBD: { bit: 0 }

structs:
  exp_host_task_properties:
    base: base_properties
    tag: 0x6000
    fields:
      flags: exp_host_task_flags

callbacks:
  exp_host_task_function:
    params: { pfnHostTask: opaque }

functions:
  EnqueueHostTaskExp:
    params:
      hQueue: queue
      pfnHostTask: exp_host_task_function
      data: { type: opaque, optional: true, data_of: pfnHostTask }
      pProperties: { type: ref exp_host_task_properties, optional: true }
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors: { UNSUPPORTED_FEATURE: "" }
