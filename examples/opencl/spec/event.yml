doc: Events, which tell how far a command has got.

handles:
  event:
    doc: Stands for one command, or for something that the program itself does.
    c_tag: _cl_event
    invalid: INVALID_EVENT
    keeps: [context, command_queue]
    threads: shared

enums:
  execution_status:
    doc: How far a command has got. One that has failed has a negative result code instead.
    type: cl_int
    style: defines
    c_prefix: CL_
    typedef: false
    values:
      COMPLETE: { value: 0, role: ended, doc: It has ended. }
      RUNNING: { value: 1, doc: The device is at work on it. }
      SUBMITTED: { value: 2, doc: The device has been given it. }
      QUEUED: { value: 3, doc: It waits in its queue. }
  event_info:
    doc: What can be asked of an event.
    type: uint
    style: defines
    c_prefix: CL_EVENT_
    values:
      COMMAND_QUEUE: { value: 0x11d0, type: command_queue, nullable: true, doc: "The queue of its command, or null for a user event." }
      COMMAND_TYPE: { value: 0x11d1, type: command_type, doc: What its command does. }
      REFERENCE_COUNT: { value: 0x11d2, type: uint, doc: The references to it. }
      COMMAND_EXECUTION_STATUS: { value: 0x11d3, type: execution_status, role: ended, doc: How far its command has got. }
      CONTEXT: { value: 0x11d4, type: context, doc: The context that it belongs to. }
  profiling_info:
    doc: Moments in a command's life, in nanoseconds of the device's clock.
    type: uint
    style: defines
    c_prefix: CL_PROFILING_COMMAND_
    values:
      QUEUED: { value: 0x1280, type: ulong, doc: When it was enqueued. }
      SUBMIT: { value: 0x1281, type: ulong, doc: When the device was given it. }
      START: { value: 0x1282, type: ulong, doc: When it started. }
      END: { value: 0x1283, type: ulong, doc: When it ended. }
      COMPLETE: { value: 0x1284, type: ulong, doc: When the kernels that it launched had ended too. }
  command_type:
    doc: What a command does.
    type: uint
    style: defines
    c_prefix: CL_COMMAND_
    values:
      NDRANGE_KERNEL: { value: 0x11f0, doc: Runs a kernel over a range. }
      TASK: { value: 0x11f1, doc: Runs a kernel once. }
      NATIVE_KERNEL: { value: 0x11f2, doc: Runs a function of the host's. }
      READ_BUFFER: { value: 0x11f3, doc: Copies from a buffer to the host. }
      WRITE_BUFFER: { value: 0x11f4, doc: Copies from the host to a buffer. }
      COPY_BUFFER: { value: 0x11f5, doc: Copies between buffers. }
      READ_IMAGE: { value: 0x11f6, doc: Copies from an image to the host. }
      WRITE_IMAGE: { value: 0x11f7, doc: Copies from the host to an image. }
      COPY_IMAGE: { value: 0x11f8, doc: Copies between images. }
      COPY_IMAGE_TO_BUFFER: { value: 0x11f9, doc: Copies from an image to a buffer. }
      COPY_BUFFER_TO_IMAGE: { value: 0x11fa, doc: Copies from a buffer to an image. }
      MAP_BUFFER: { value: 0x11fb, doc: Gives the host part of a buffer. }
      MAP_IMAGE: { value: 0x11fc, doc: Gives the host part of an image. }
      UNMAP_MEM_OBJECT: { value: 0x11fd, doc: Ends a mapping. }
      MARKER: { value: 0x11fe, doc: Only waits. }
      ACQUIRE_GL_OBJECTS: { value: 0x11ff, doc: Takes objects over from OpenGL. }
      RELEASE_GL_OBJECTS: { value: 0x1200, doc: Gives objects back to OpenGL. }
      READ_BUFFER_RECT: { value: 0x1201, doc: Copies a box from a buffer to the host. }
      WRITE_BUFFER_RECT: { value: 0x1202, doc: Copies a box from the host to a buffer. }
      COPY_BUFFER_RECT: { value: 0x1203, doc: Copies a box between buffers. }
      USER: { value: 0x1204, doc: Whatever the program has made the event for. }
      BARRIER: { value: 0x1205, doc: Holds later commands back. }
      MIGRATE_MEM_OBJECTS: { value: 0x1206, doc: Moves memory objects. }
      FILL_BUFFER: { value: 0x1207, doc: Repeats a pattern in a buffer. }
      FILL_IMAGE: { value: 0x1208, doc: Gives part of an image one colour. }
      SVM_FREE: { value: 0x1209, doc: Frees shared virtual memory. }
      SVM_MEMCPY: { value: 0x120a, doc: Copies shared virtual memory. }
      SVM_MEMFILL: { value: 0x120b, doc: Repeats a pattern in shared virtual memory. }
      SVM_MAP: { value: 0x120c, doc: Lets the host use shared virtual memory. }
      SVM_UNMAP: { value: 0x120d, doc: Ends that use. }
      SVM_MIGRATE_MEM: { value: 0x120e, doc: Moves shared virtual memory. }

callbacks:
  event_callback:
    doc: Hears that a command has got so far, on any thread. It must not wait for OpenCL.
    typedef: false
    once: true
    params:
      event: event
      event_command_status: { type: execution_status, doc: "The status that was asked for, or a negative code if the command has failed." }
      user_data: { type: opaque, optional: true }

functions:
  WaitForEvents:
    doc: Waits until all of these events have ended.
    params:
      num_events: uint
      event_list: { type: event, len: num_events }
    rules:
      INVALID_VALUE: num_events == 0
    errors:
      EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST: One of their commands has failed.
    waits: "true"
  RetainEvent:
    doc: Takes one more reference to an event.
    params:
      event: { type: event, owns: retain }
  ReleaseEvent:
    doc: Gives back one reference to an event.
    params:
      event: { type: event, owns: release }
  GetEventInfo:
    doc: Answers one query about an event.
    params: { event: event, param_name: event_info }
    with: [answer]
  GetEventProfilingInfo:
    doc: Gives one of the times of an event's command.
    params: { event: event, param_name: profiling_info }
    with: [answer]
    errors:
      PROFILING_INFO_NOT_AVAILABLE: The command has not ended, or its queue keeps no times.
  SetEventCallback:
    doc: Adds a callback for when the command has got at least this far.
    params:
      event: event
      command_exec_callback_type: execution_status
      pfn_notify: event_callback
      user_data: { type: opaque, optional: true, data_of: pfn_notify }
    rules:
      INVALID_VALUE: command_exec_callback_type == QUEUED

  CreateUserEvent:
    doc: Makes an event that the program itself ends, so that commands can wait for the host.
    params: { context: context }
    with: [errcode]
    returns: { type: event, owns: new }
  SetUserEventStatus:
    doc: Ends a user event, which can be done once.
    params:
      event: event
      execution_status: { type: cl_int, doc: "`CL_COMPLETE`, or a negative number to make the commands that wait for it fail." }
    rules:
      INVALID_VALUE: execution_status > 0
