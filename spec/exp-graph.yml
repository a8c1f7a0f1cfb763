# yaml-language-server: $schema=../generated/schema/topic.schema.json
handles:
  exp_graph: {}
  exp_executable_graph: {}

enums:
  device_info:
    extend: true
    values:
      GRAPH_RECORD_AND_REPLAY_SUPPORT_EXP: { value: 0x2080, type: boolean }

  command:
    extend: true
    values:
      ENQUEUE_GRAPH_EXP: { value: 0x2100 }

callbacks:
  exp_graph_destruction_callback:
    params: { pUserData: opaque }

functions:
  GraphCreateExp:
    params: { hContext: context, phGraph: { type: exp_graph, dir: out, owns: new } }

  QueueBeginGraphCaptureExp:
    params: { hQueue: queue }

  QueueBeginCaptureIntoGraphExp:
    params: { hQueue: queue, hGraph: exp_graph }

  QueueEndGraphCaptureExp:
    params: { hQueue: queue, phGraph: { type: exp_graph, dir: out } }

  GraphInstantiateGraphExp:
    params: { hGraph: exp_graph, phExecGraph: { type: exp_executable_graph, dir: out } }

  EnqueueGraphExp:
    params:
      hQueue: queue
      hGraph: exp_executable_graph
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0

  GraphDestroyExp:
    params: { hGraph: exp_graph }

  GraphExecutableGraphDestroyExp:
    params: { hExecutableGraph: exp_executable_graph }

  QueueIsGraphCaptureEnabledExp:
    params: { hQueue: queue, pResult: { type: bool, dir: out } }

  QueueGetGraphExp:
    params: { hQueue: queue, phGraph: { type: exp_graph, dir: out } }
    errors: { INVALID_OPERATION: "" }

  GraphIsEmptyExp:
    params: { hGraph: exp_graph, pResult: { type: bool, dir: out } }
    errors: { INVALID_GRAPH: "" }

  GraphGetIdExp:
    params: { hGraph: exp_graph, pGraphId: { type: u64, dir: out } }

  GraphSetDestructionCallbackExp:
    params:
      hGraph: exp_graph
      pfnCallback: exp_graph_destruction_callback
      pUserData: { type: opaque, optional: true, data_of: pfnCallback }

  GraphDumpContentsExp:
    params: { hGraph: exp_graph, filePath: string }

  GraphGetNativeHandleExp:
    params: { hGraph: exp_graph, phNativeGraph: { type: native_handle, dir: out } }
    errors: { UNSUPPORTED_FEATURE: "" }

  GraphExecutableGraphGetNativeHandleExp:
    params:
      hExecutableGraph: exp_executable_graph
      phNativeExecutableGraph: { type: native_handle, dir: out }
    errors: { UNSUPPORTED_FEATURE: "" }
