doc: Queues, through which a device gets commands, and the commands that only order others.

aliases:
  queue_properties: { type: properties, doc: "A key, `CL_QUEUE_PROPERTIES` or `CL_QUEUE_SIZE`, or its value." }

handles:
  command_queue:
    doc: Gives commands to one device.
    c_tag: _cl_command_queue
    invalid: INVALID_COMMAND_QUEUE
    keeps: [context, device]
    threads: shared

flags:
  command_queue_properties:
    doc: How a queue behaves.
    type: bitfield
    style: defines
    c_prefix: CL_QUEUE_
    values:
      OUT_OF_ORDER_EXEC_MODE_ENABLE: { bit: 0, doc: Only wait lists and barriers order its commands. }
      PROFILING_ENABLE: { bit: 1, doc: Its events have times. }
      ON_DEVICE: { bit: 2, doc: "Kernels fill it, and the host does not. It must be out of order." }
      ON_DEVICE_DEFAULT: { bit: 3, doc: It is the one that kernels use when they name none. }

enums:
  command_queue_info:
    doc: What can be asked of a queue.
    type: uint
    style: defines
    c_prefix: CL_QUEUE_
    values:
      CONTEXT: { value: 0x1090, type: context, doc: The context that it was made in. }
      DEVICE: { value: 0x1091, type: device, doc: The device that it feeds. }
      REFERENCE_COUNT: { value: 0x1092, type: uint, doc: The references to it. }
      PROPERTIES: { value: 0x1093, type: command_queue_properties, doc: How it behaves. }
      SIZE: { value: 0x1094, type: uint, doc: "Its bytes, if it lives on the device." }
      DEVICE_DEFAULT: { value: 0x1095, type: command_queue, nullable: true, doc: "The default queue on its device, if there is one." }
      PROPERTIES_ARRAY: { value: 0x1098, type: list queue_properties, doc: The list that it was made with. }

functions:
  CreateCommandQueueWithProperties:
    doc: Makes a queue for one of the context's devices. With no properties, its commands run in order.
    name: create_queue
    params:
      context: context
      device: device
      properties: { type: queue_properties, until_zero: true, stride: 2, optional: true }
    with: [errcode]
    returns: { type: command_queue, owns: new }
  RetainCommandQueue:
    doc: Takes one more reference to a queue.
    params:
      command_queue: { type: command_queue, owns: retain }
  ReleaseCommandQueue:
    doc: Gives back one reference to a queue.
    params:
      command_queue: { type: command_queue, owns: release }
  GetCommandQueueInfo:
    doc: Answers one query about a queue.
    params: { command_queue: command_queue, param_name: command_queue_info }
    with: [answer]
  SetDefaultDeviceCommandQueue:
    doc: Makes a queue on a device the one that its kernels use when they name none.
    params: { context: context, device: device, command_queue: command_queue }

  Flush:
    doc: Sends the queue's commands to the device, and does not wait for them.
    params: { command_queue: command_queue }
  Finish:
    doc: Waits until all of the queue's commands have ended.
    params: { command_queue: command_queue }
    waits: "true"
  EnqueueMarkerWithWaitList:
    doc: Enqueues a command that does nothing. It ends after its wait list or, if that is empty, after all earlier commands.
    params: { command_queue: command_queue }
    with: [command]
  EnqueueBarrierWithWaitList:
    doc: Enqueues a marker that holds all later commands back until it ends.
    params: { command_queue: command_queue }
    with: [command]

  CreateCommandQueue:
    doc: Makes a queue on the host for one of the context's devices.
    deprecated: Use `clCreateCommandQueueWithProperties`.
    params: { context: context, device: device, properties: command_queue_properties }
    with: [errcode]
    returns: { type: command_queue, owns: new }
  EnqueueMarker:
    doc: Gives an event that ends after all earlier commands.
    deprecated: Use `clEnqueueMarkerWithWaitList`.
    params:
      command_queue: command_queue
      event: { type: event, dir: out, owns: new }
  EnqueueBarrier:
    doc: Holds all later commands back until the earlier ones have ended.
    deprecated: Use `clEnqueueBarrierWithWaitList`.
    params: { command_queue: command_queue }
  EnqueueWaitForEvents:
    doc: Holds all later commands back until these events have ended.
    deprecated: Use `clEnqueueBarrierWithWaitList`.
    params:
      command_queue: command_queue
      num_events: uint
      event_list: { type: event, len: num_events }
    rules:
      INVALID_VALUE: num_events == 0
