# yaml-language-server: $schema=../generated/schema/topic.schema.json
doc: Commands that reach a built program's variables and pipes by name.

functions:
  EnqueueDeviceGlobalVariableWrite:
    doc: Copies bytes into a program's variable on the queue's device.
    params:
      hQueue: queue
      hProgram: program
      name: { type: string, doc: "The variable's name in the program's metadata, or else its symbol." }
      blockingWrite: { type: bool, doc: Return only once the copy is done. }
      count: { type: usize, doc: Bytes to copy. }
      offset: { type: usize, doc: The first byte of the variable to write. }
      pSrc: { type: const address, extent: count }
    with: [command]
    errors:
      INVALID_VALUE: No variable has the name, or the bytes run past its end.
    trace: { device: memcpy, bytes: count, from: pSrc }
    waits: blockingWrite
  EnqueueDeviceGlobalVariableRead:
    doc: Copies bytes out of a program's variable on the queue's device.
    params:
      hQueue: queue
      hProgram: program
      name: { type: string, doc: "The variable's name in the program's metadata, or else its symbol." }
      blockingRead: { type: bool, doc: Return only once the copy is done. }
      count: { type: usize, doc: Bytes to copy. }
      offset: { type: usize, doc: The first byte of the variable to read. }
      pDst: { type: address, extent: count }
    with: [command]
    errors:
      INVALID_VALUE: No variable has the name, or the bytes run past its end.
    trace: { device: memcpy, bytes: count, to: pDst }
    waits: blockingRead

  EnqueueReadHostPipe:
    doc: Takes bytes from a pipe that a program's kernels write.
    params:
      hQueue: queue
      hProgram: program
      pipe_symbol: string
      blocking: { type: bool, doc: Return only once the bytes have arrived. }
      pDst: { type: address, extent: size }
      size: { type: usize, doc: Bytes to take. }
    with: [command]
    trace: { device: memcpy, bytes: size, to: pDst }
    waits: blocking
  EnqueueWriteHostPipe:
    doc: Puts bytes into a pipe that a program's kernels read.
    params:
      hQueue: queue
      hProgram: program
      pipe_symbol: string
      blocking: { type: bool, doc: Return only once the pipe has taken the bytes. }
      pSrc: { type: address, written: false, extent: size }
      size: { type: usize, doc: Bytes to put. }
    with: [command]
    trace: { device: memcpy, bytes: size, from: pSrc }
    waits: blocking
