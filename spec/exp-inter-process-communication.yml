# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  device_info:
    extend: true
    values:
      IPC_MEMORY_SUPPORT_EXP: { value: 0x2023, type: boolean }
      IPC_PHYSICAL_MEMORY_SUPPORT_EXP: { value: 0x2024, type: boolean }
      IPC_EVENT_SUPPORT_EXP: { value: 0x2026, type: boolean }

flags:
  exp_event_flags:
    extend: true
    values:
      IPC_EXP: { bit: 1 }

functions:
  IPCGetMemHandleExp:
    params:
      hContext: context
      pMem: address
      ppIPCMemHandleData: { type: address, dir: out, optional: true }
      pIPCMemHandleDataSizeRet: { type: usize, dir: out, optional: true }
    rules:
      INVALID_NULL_POINTER: [ppIPCMemHandleData == null, pIPCMemHandleDataSizeRet == null]
    errors: { OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "" }

  IPCPutMemHandleExp:
    params: { hContext: context, pIPCMemHandleData: address }
    errors: { OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "" }

  IPCOpenMemHandleExp:
    params:
      hContext: context
      hDevice: device
      pIPCMemHandleData: address
      ipcMemHandleDataSize: usize
      ppMem: { type: address, dir: out }
    errors: { INVALID_VALUE: "", OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "" }

  IPCCloseMemHandleExp:
    params: { hContext: context, pMem: address }
    errors: { OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "" }

  IPCGetPhysMemHandleExp:
    params:
      hContext: context
      hPhysMem: physical_mem
      ppIPCPhysMemHandleData: { type: address, dir: out }
      pIPCPhysMemHandleDataSizeRet: { type: usize, dir: out }
    errors: { INVALID_ARGUMENT: "", OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "" }

  IPCPutPhysMemHandleExp:
    params: { hContext: context, pIPCPhysMemHandleData: const address }
    errors: { OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "" }

  IPCOpenPhysMemHandleExp:
    params:
      hContext: context
      hDevice: device
      pIPCPhysMemHandleData: const address
      ipcPhysMemHandleDataSize: usize
      phPhysMem: { type: physical_mem, dir: out }
    errors: { INVALID_VALUE: "", OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "" }

  IPCClosePhysMemHandleExp:
    params: { hContext: context, hPhysMem: physical_mem }
    errors: { OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "" }

  IPCGetEventHandleExp:
    params:
      hEvent: event
      ppIPCEventHandleData: { type: address, dir: out }
      pIPCEventHandleDataSizeRet: { type: usize, dir: out }
    errors: { UNSUPPORTED_FEATURE: "", OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "" }

  IPCPutEventHandleExp:
    params: { hContext: context, pIPCEventHandleData: address }
    errors: { OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "" }

  IPCOpenEventHandleExp:
    params:
      hContext: context
      pIPCEventHandleData: const address
      ipcEventHandleDataSize: usize
      phEvent: { type: event, dir: out, owns: new }
    errors: { INVALID_VALUE: "", UNSUPPORTED_FEATURE: "", OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "" }
