# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  device_info:
    extend: true
    values:
      TIMESTAMP_RECORDING_SUPPORT_EXP: { value: 0x2018, type: boolean }

  command:
    extend: true
    values:
      TIMESTAMP_RECORDING_EXP: { value: 0x2002 }

functions:
  EnqueueTimestampRecordingExp:
    params:
      hQueue: queue
      blocking: bool
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: inout }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
