# yaml-language-server: $schema=../generated/schema/topic.schema.json
flags:
  kernel_launch_flags:
    values:
      COOPERATIVE: { bit: 0 }
      OPPORTUNISTIC_QUEUE_SERIALIZE: { bit: 1 }

  map_flags:
    values:
      READ: { bit: 0 }
      WRITE: { bit: 1 }
      WRITE_INVALIDATE_REGION: { bit: 2 }

  usm_migration_flags:
    values:
      HOST_TO_DEVICE: { bit: 0 }
      DEVICE_TO_HOST: { bit: 1 }

structs:
  kernel_launch_ext_properties:
    base: base_properties
    tag: 38
    fields:
      flags: kernel_launch_flags

  kernel_launch_cluster_property:
    base: base_properties
    tag: 40
    fields:
      clusterDim: array 3 u32

  kernel_launch_workgroup_property:
    base: base_properties
    tag: 41
    fields:
      workgroup_mem_size: usize

functions:
  EnqueueEventsWait:
    params:
      hQueue: queue
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors: { IN_EVENT_LIST_EXEC_STATUS: "", INVALID_VALUE: "", OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "" }

  EnqueueEventsWaitWithBarrier:
    params:
      hQueue: queue
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors: { IN_EVENT_LIST_EXEC_STATUS: "", INVALID_VALUE: "", OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "" }

  EnqueueMemBufferRead:
    params:
      hQueue: queue
      hBuffer: { type: mem, bounds: { buffer_range: [offset, size] } }
      blockingRead: bool
      offset: usize
      size: usize
      pDst: address
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors:
      IN_EVENT_LIST_EXEC_STATUS: ""
      INVALID_MEM_OBJECT: ""
      INVALID_SIZE: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  EnqueueMemBufferWrite:
    params:
      hQueue: queue
      hBuffer: { type: mem, bounds: { buffer_range: [offset, size] } }
      blockingWrite: bool
      offset: usize
      size: usize
      pSrc: const address
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors:
      IN_EVENT_LIST_EXEC_STATUS: ""
      INVALID_MEM_OBJECT: ""
      INVALID_SIZE: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  EnqueueMemBufferReadRect:
    params:
      hQueue: queue
      hBuffer: { type: mem, bounds: { buffer_rect: [bufferOrigin, region] } }
      blockingRead: bool
      bufferOrigin: rect_offset
      hostOrigin: rect_offset
      region: rect_region
      bufferRowPitch: usize
      bufferSlicePitch: usize
      hostRowPitch: usize
      hostSlicePitch: usize
      pDst: address
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
      INVALID_SIZE:
        - region.width == 0
        - region.height == 0
        - region.depth == 0
        - bufferRowPitch != 0 and bufferRowPitch < region.width
        - hostRowPitch != 0 and hostRowPitch < region.width
        - bufferSlicePitch != 0 and bufferSlicePitch < region.height * (if bufferRowPitch != 0 then bufferRowPitch else region.width)
        - bufferSlicePitch != 0 and bufferSlicePitch % (if bufferRowPitch != 0 then bufferRowPitch else region.width) != 0
        - hostSlicePitch != 0 and hostSlicePitch < region.height * (if hostRowPitch != 0 then hostRowPitch else region.width)
        - hostSlicePitch != 0 and hostSlicePitch % (if hostRowPitch != 0 then hostRowPitch else region.width) != 0
    errors:
      IN_EVENT_LIST_EXEC_STATUS: ""
      INVALID_MEM_OBJECT: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  EnqueueMemBufferWriteRect:
    params:
      hQueue: queue
      hBuffer: { type: mem, bounds: { buffer_rect: [bufferOrigin, region] } }
      blockingWrite: bool
      bufferOrigin: rect_offset
      hostOrigin: rect_offset
      region: rect_region
      bufferRowPitch: usize
      bufferSlicePitch: usize
      hostRowPitch: usize
      hostSlicePitch: usize
      pSrc: address
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
      INVALID_SIZE:
        - region.width == 0
        - region.height == 0
        - region.depth == 0
        - bufferRowPitch != 0 and bufferRowPitch < region.width
        - hostRowPitch != 0 and hostRowPitch < region.width
        - bufferSlicePitch != 0 and bufferSlicePitch < region.height * (if bufferRowPitch != 0 then bufferRowPitch else region.width)
        - bufferSlicePitch != 0 and bufferSlicePitch % (if bufferRowPitch != 0 then bufferRowPitch else region.width) != 0
        - hostSlicePitch != 0 and hostSlicePitch < region.height * (if hostRowPitch != 0 then hostRowPitch else region.width)
        - hostSlicePitch != 0 and hostSlicePitch % (if hostRowPitch != 0 then hostRowPitch else region.width) != 0
    errors:
      IN_EVENT_LIST_EXEC_STATUS: ""
      INVALID_MEM_OBJECT: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  EnqueueMemBufferCopy:
    params:
      hQueue: queue
      hBufferSrc: { type: mem, bounds: { buffer_range: [srcOffset, size] } }
      hBufferDst: { type: mem, bounds: { buffer_range: [dstOffset, size] } }
      srcOffset: usize
      dstOffset: usize
      size: usize
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors:
      IN_EVENT_LIST_EXEC_STATUS: ""
      INVALID_MEM_OBJECT: ""
      INVALID_SIZE: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  EnqueueMemBufferCopyRect:
    params:
      hQueue: queue
      hBufferSrc: { type: mem, bounds: { buffer_rect: [srcOrigin, region] } }
      hBufferDst: { type: mem, bounds: { buffer_rect: [dstOrigin, region] } }
      srcOrigin: rect_offset
      dstOrigin: rect_offset
      region: rect_region
      srcRowPitch: usize
      srcSlicePitch: usize
      dstRowPitch: usize
      dstSlicePitch: usize
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
      INVALID_SIZE:
        - region.width == 0
        - region.height == 0
        - region.depth == 0
        - srcRowPitch != 0 and srcRowPitch < region.width
        - dstRowPitch != 0 and dstRowPitch < region.width
        - srcSlicePitch != 0 and srcSlicePitch < region.height * (if srcRowPitch != 0 then srcRowPitch else region.width)
        - srcSlicePitch != 0 and srcSlicePitch % (if srcRowPitch != 0 then srcRowPitch else region.width) != 0
        - dstSlicePitch != 0 and dstSlicePitch < region.height * (if dstRowPitch != 0 then dstRowPitch else region.width)
        - dstSlicePitch != 0 and dstSlicePitch % (if dstRowPitch != 0 then dstRowPitch else region.width) != 0
    errors:
      IN_EVENT_LIST_EXEC_STATUS: ""
      INVALID_MEM_OBJECT: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  EnqueueMemBufferFill:
    params:
      hQueue: queue
      hBuffer: { type: mem, bounds: { buffer_range: [offset, size] } }
      pPattern: const address
      patternSize: usize
      offset: usize
      size: usize
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
      INVALID_SIZE:
        - patternSize == 0
        - size == 0
        - patternSize > size
        - (patternSize & patternSize - 1) != 0
        - size % patternSize != 0
        - offset % patternSize != 0
    errors:
      IN_EVENT_LIST_EXEC_STATUS: ""
      INVALID_MEM_OBJECT: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  EnqueueMemImageRead:
    params:
      hQueue: queue
      hImage: { type: mem, bounds: { image_rect: [origin, region] } }
      blockingRead: bool
      origin: rect_offset
      region: rect_region
      rowPitch: usize
      slicePitch: usize
      pDst: address
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
      INVALID_SIZE: [region.width == 0, region.height == 0, region.depth == 0]
    errors:
      IN_EVENT_LIST_EXEC_STATUS: ""
      INVALID_MEM_OBJECT: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  EnqueueMemImageWrite:
    params:
      hQueue: queue
      hImage: { type: mem, bounds: { image_rect: [origin, region] } }
      blockingWrite: bool
      origin: rect_offset
      region: rect_region
      rowPitch: usize
      slicePitch: usize
      pSrc: address
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
      INVALID_SIZE: [region.width == 0, region.height == 0, region.depth == 0]
    errors:
      IN_EVENT_LIST_EXEC_STATUS: ""
      INVALID_MEM_OBJECT: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  EnqueueMemImageCopy:
    params:
      hQueue: queue
      hImageSrc: { type: mem, bounds: { image_rect: [srcOrigin, region] } }
      hImageDst: { type: mem, bounds: { image_rect: [dstOrigin, region] } }
      srcOrigin: rect_offset
      dstOrigin: rect_offset
      region: rect_region
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
      INVALID_SIZE: [region.width == 0, region.height == 0, region.depth == 0]
    errors:
      IN_EVENT_LIST_EXEC_STATUS: ""
      INVALID_MEM_OBJECT: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  EnqueueMemBufferMap:
    params:
      hQueue: queue
      hBuffer: { type: mem, bounds: { buffer_range: [offset, size] } }
      blockingMap: bool
      mapFlags: map_flags
      offset: usize
      size: usize
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
      ppRetMap: { type: address, dir: out }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors:
      IN_EVENT_LIST_EXEC_STATUS: ""
      INVALID_MEM_OBJECT: ""
      INVALID_SIZE: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  EnqueueMemUnmap:
    params:
      hQueue: queue
      hMem: mem
      pMappedPtr: address
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors:
      IN_EVENT_LIST_EXEC_STATUS: ""
      INVALID_MEM_OBJECT: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  EnqueueUSMFill:
    params:
      hQueue: queue
      pMem: { type: address, extent: size }
      patternSize: usize
      pPattern: const address
      size: usize
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_SIZE: [patternSize == 0, size == 0, patternSize > size, size % patternSize != 0]
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors:
      IN_EVENT_LIST_EXEC_STATUS: ""
      INVALID_MEM_OBJECT: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  EnqueueUSMMemcpy:
    params:
      hQueue: queue
      blocking: bool
      pDst: { type: address, extent: size }
      pSrc: { type: const address, extent: size }
      size: usize
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_SIZE: size == 0
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors:
      IN_EVENT_LIST_EXEC_STATUS: ""
      INVALID_MEM_OBJECT: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  EnqueueUSMPrefetch:
    params:
      hQueue: queue
      pMem: { type: const address, extent: size }
      size: usize
      flags: usm_migration_flags
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_SIZE: size == 0
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors:
      IN_EVENT_LIST_EXEC_STATUS: ""
      INVALID_MEM_OBJECT: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""

  EnqueueUSMAdvise:
    params:
      hQueue: queue
      pMem: { type: const address, extent: size }
      size: usize
      advice: usm_advice_flags
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_SIZE: size == 0
    errors: { INVALID_MEM_OBJECT: "", OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "" }

  EnqueueUSMFill2D:
    params:
      hQueue: queue
      pMem: { type: address, extent: pitch * height }
      pitch: usize
      patternSize: usize
      pPattern: const address
      width: usize
      height: usize
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_SIZE:
        - pitch == 0
        - pitch < width
        - patternSize == 0
        - patternSize > width * height
        - patternSize != 0 and (patternSize & patternSize - 1) != 0
        - width == 0
        - height == 0
        - width * height % patternSize != 0
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors:
      IN_EVENT_LIST_EXEC_STATUS: ""
      INVALID_MEM_OBJECT: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""
      UNSUPPORTED_FEATURE: ""

  EnqueueUSMMemcpy2D:
    params:
      hQueue: queue
      blocking: bool
      pDst: { type: address, extent: dstPitch * height }
      dstPitch: usize
      pSrc: { type: const address, extent: srcPitch * height }
      srcPitch: usize
      width: usize
      height: usize
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_SIZE: [srcPitch == 0, dstPitch == 0, srcPitch < width, dstPitch < width, height == 0]
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors:
      IN_EVENT_LIST_EXEC_STATUS: ""
      INVALID_MEM_OBJECT: ""
      OUT_OF_HOST_MEMORY: ""
      OUT_OF_RESOURCES: ""
      UNSUPPORTED_FEATURE: ""

  EnqueueDeviceGlobalVariableWrite:
    params:
      hQueue: queue
      hProgram: program
      name: string
      blockingWrite: bool
      count: usize
      offset: usize
      pSrc: const address
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors: { IN_EVENT_LIST_EXEC_STATUS: "" }

  EnqueueDeviceGlobalVariableRead:
    params:
      hQueue: queue
      hProgram: program
      name: string
      blockingRead: bool
      count: usize
      offset: usize
      pDst: address
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors: { IN_EVENT_LIST_EXEC_STATUS: "" }

  EnqueueReadHostPipe:
    params:
      hQueue: queue
      hProgram: program
      pipe_symbol: string
      blocking: bool
      pDst: address
      size: usize
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors: { IN_EVENT_LIST_EXEC_STATUS: "" }

  EnqueueWriteHostPipe:
    params:
      hQueue: queue
      hProgram: program
      pipe_symbol: string
      blocking: bool
      pSrc: address
      size: usize
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors: { IN_EVENT_LIST_EXEC_STATUS: "" }
