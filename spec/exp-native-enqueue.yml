# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  device_info:
    extend: true
    values:
      ENQUEUE_NATIVE_COMMAND_SUPPORT_EXP: { value: 0x2020, type: boolean }

  command:
    extend: true
    values:
      ENQUEUE_NATIVE_EXP: { value: 0x2004 }

flags:
  exp_enqueue_native_command_flags:
    values:
      TBD: { bit: 0 }

structs:
  exp_enqueue_native_command_properties:
    base: base_properties
    tag: 0x3000
    fields:
      flags: exp_enqueue_native_command_flags

callbacks:
  exp_enqueue_native_command_function:
    params: { hQueue: queue, pUserData: opaque }

functions:
  EnqueueNativeCommandExp:
    params:
      hQueue: queue
      pfnNativeEnqueue: exp_enqueue_native_command_function
      data: { type: opaque, optional: true, data_of: pfnNativeEnqueue }
      numMemsInMemList: u32
      phMemList: { type: mem, optional: true, len: numMemsInMemList }
      pProperties: { type: ref exp_enqueue_native_command_properties, optional: true }
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    errors: { INVALID_EVENT_WAIT_LIST: "" }
