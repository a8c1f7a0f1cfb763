doc: Contexts, in which devices share memory and programs.

aliases:
  context_properties:
    doc: A key or a value in the list of a context's properties.
    type: intptr
    safety: Each value that stands for a handle or a pointer, as that of `CL_CONTEXT_PLATFORM` does, is a live one.

constants:
  CONTEXT_PLATFORM: { value: 0x1084, doc: The key of the platform that a context is for. }
  CONTEXT_INTEROP_USER_SYNC: { value: 0x1085, doc: The key of whether the program orders the use of memory shared with another API. }

handles:
  context:
    doc: Some devices of one platform, and all that is made for them.
    c_tag: _cl_context
    invalid: INVALID_CONTEXT
    keeps: [device]
    threads: shared

enums:
  context_info:
    doc: What can be asked of a context.
    type: uint
    style: defines
    c_prefix: CL_CONTEXT_
    values:
      REFERENCE_COUNT: { value: 0x1080, type: uint, doc: The references to it. }
      DEVICES: { value: 0x1081, type: list device, doc: Its devices. }
      PROPERTIES: { value: 0x1082, type: list context_properties, doc: The list that it was made with. }
      NUM_DEVICES: { value: 0x1083, type: uint, doc: How many devices it has. }

callbacks:
  context_error_callback:
    doc: Hears of a failure in a context, on any thread.
    typedef: false
    params:
      errinfo: { type: string, doc: What went wrong. }
      private_info: { type: bytes, len: cb, optional: true, doc: "More about it, in the driver's own form." }
      cb: usize
      user_data: { type: opaque, optional: true }
  context_end_callback:
    doc: Hears that a context is being destroyed.
    typedef: false
    once: true
    params:
      context: { type: address, c_type: context, doc: "It is no handle any more, and only tells which one it was." }
      user_data: { type: opaque, optional: true }

groups:
  context_errors:
    doc: Who hears of a context's failures.
    params:
      pfn_notify: { type: context_error_callback, optional: true }
      user_data: { type: opaque, optional: true, data_of: pfn_notify }
    rules:
      INVALID_VALUE: pfn_notify == null and user_data != null

functions:
  CreateContext:
    doc: Makes a context for these devices.
    name: create_with_properties
    params:
      properties: { type: context_properties, until_zero: true, stride: 2, optional: true }
      num_devices: uint
      devices: { type: device, len: num_devices }
    with: [context_errors, errcode]
    returns: { type: context, owns: new }
    rules:
      INVALID_VALUE: num_devices == 0
    forms:
      create:
        doc: Makes a context for these devices, on the platform that they belong to.
        values: { properties: 0 }
  CreateContextFromType:
    doc: Makes a context for a platform's devices of some kinds.
    params:
      properties: { type: context_properties, until_zero: true, stride: 2, optional: true }
      device_type: device_type
    with: [context_errors, errcode]
    returns: { type: context, owns: new }
    errors:
      DEVICE_NOT_FOUND: It has none of those kinds.
  RetainContext:
    doc: Takes one more reference to a context.
    params:
      context: { type: context, owns: retain }
  ReleaseContext:
    doc: Gives back one reference to a context.
    params:
      context: { type: context, owns: release }
  GetContextInfo:
    doc: Answers one query about a context.
    params: { context: context, param_name: context_info }
    with: [answer]
  SetContextDestructorCallback:
    doc: Adds a callback for the context's end. The one that was added last is called first.
    params:
      context: context
      pfn_notify: context_end_callback
      user_data: { type: opaque, optional: true, data_of: pfn_notify }
