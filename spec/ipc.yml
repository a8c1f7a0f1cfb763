# yaml-language-server: $schema=../generated/schema/topic.schema.json
doc: >-
  Sharing memory and events with other processes on the same machine. The owner gets a token, a few bytes
  that it sends by its own means; the other process opens the token; the owner puts it back when done.

enums:
  device_info:
    extend: true
    values:
      IPC_MEMORY_SUPPORT_EXP: { value: 0x2023, type: boolean, doc: Whether its USM can be shared with other processes. }
      IPC_PHYSICAL_MEMORY_SUPPORT_EXP: { value: 0x2024, type: boolean, doc: Whether its physical memory can be shared with other processes. }
      IPC_EVENT_SUPPORT_EXP: { value: 0x2026, type: boolean, doc: Whether its events can be shared with other processes. }

flags:
  exp_event_flags:
    extend: true
    values:
      IPC_EXP: { bit: 1, doc: Other processes can be given the event. It cannot also be profiled. }

groups:
  ipc_open:
    doc: What can go wrong with a token from another process.
    errors:
      INVALID_VALUE: The size is not that of this backend's tokens.

functions:
  IPCGetMemHandleExp:
    doc: Gives a token by which another process can open an allocation of device USM.
    params:
      hContext: context
      pMem: address
      ppIPCMemHandleData: { type: opaque, dir: out, doc: "Receives the token's address, good until it is put back." }
      pIPCMemHandleDataSizeRet: { type: usize, dir: out, doc: Receives the bytes in the token. }
  IPCPutMemHandleExp:
    doc: Gives back a token from `urIPCGetMemHandleExp`. The allocation stays.
    params: { hContext: context, pIPCMemHandleData: opaque }
  IPCOpenMemHandleExp:
    doc: Maps another process's allocation into this one as device USM.
    safety: The bytes are those of a handle that is still open in its own process.
    params:
      hContext: context
      hDevice: { type: device, doc: The device that the allocation lies on. }
      pIPCMemHandleData: { type: bytes, len: ipcMemHandleDataSize, const: false, doc: A copy of the token. }
      ipcMemHandleDataSize: usize
      ppMem: { type: address, dir: out, owns: new }
    with: [ipc_open]
  IPCCloseMemHandleExp:
    doc: Unmaps memory that `urIPCOpenMemHandleExp` mapped. Its owner keeps it.
    params:
      hContext: context
      pMem: { type: address, owns: release }
    waits: true

  IPCGetPhysMemHandleExp:
    doc: Gives a token by which another process can open physical memory.
    params:
      hContext: context
      hPhysMem: physical_mem
      ppIPCPhysMemHandleData: { type: opaque, dir: out, doc: "Receives the token's address, good until it is put back." }
      pIPCPhysMemHandleDataSizeRet: { type: usize, dir: out, doc: Receives the bytes in the token. }
    errors:
      INVALID_ARGUMENT: The memory was made without ENABLE_IPC.
  IPCPutPhysMemHandleExp:
    doc: Gives back a token from `urIPCGetPhysMemHandleExp`. The memory stays.
    params: { hContext: context, pIPCPhysMemHandleData: const opaque }
  IPCOpenPhysMemHandleExp:
    doc: Gives a handle to another process's physical memory, ready to be mapped.
    safety: The bytes are those of a handle that is still open in its own process.
    params:
      hContext: context
      hDevice: { type: device, doc: The device that the memory lies on. }
      pIPCPhysMemHandleData: { type: bytes, len: ipcPhysMemHandleDataSize, doc: A copy of the token. }
      ipcPhysMemHandleDataSize: usize
      phPhysMem: { type: physical_mem, dir: out, owns: new }
    with: [ipc_open]
  IPCClosePhysMemHandleExp:
    doc: Gives back a handle from `urIPCOpenPhysMemHandleExp`. The memory's owner keeps it.
    params:
      hContext: context
      hPhysMem: { type: physical_mem, owns: release }

  IPCGetEventHandleExp:
    doc: Gives a token by which another process can open an event.
    params:
      hEvent: event
      ppIPCEventHandleData: { type: opaque, dir: out, doc: "Receives the token's address, good until it is put back." }
      pIPCEventHandleDataSizeRet: { type: usize, dir: out, doc: Receives the bytes in the token. }
    errors:
      INVALID_EVENT: The event was made without IPC_EXP, or was itself opened from a token.
  IPCPutEventHandleExp:
    doc: Gives back a token from `urIPCGetEventHandleExp`. Events opened from it keep working.
    params: { hContext: context, pIPCEventHandleData: opaque }
  IPCOpenEventHandleExp:
    doc: Gives an event that shares its state with another process's. Release it like any other.
    safety: The bytes are those of a handle that is still open in its own process.
    params:
      hContext: context
      pIPCEventHandleData: { type: bytes, len: ipcEventHandleDataSize, doc: A copy of the token. }
      ipcEventHandleDataSize: usize
      phEvent: { type: event, dir: out, owns: new }
    with: [ipc_open]
