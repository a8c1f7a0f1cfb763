# yaml-language-server: $schema=../generated/schema/topic.schema.json
doc: What every function returns.

enums:
  result:
    doc: Success, or why a call was refused or failed.
    values:
      SUCCESS: { value: 0, doc: The call did what was asked; a command may still be running. }
      ERROR_INVALID_OPERATION: { value: 1, doc: The object's present state does not allow the call. }
      ERROR_INVALID_QUEUE_PROPERTIES: { value: 2, doc: "The queue flags contradict each other, or the device lacks one." }
      ERROR_INVALID_QUEUE: { value: 3, doc: "The queue has been released, or does not suit this call." }
      ERROR_INVALID_VALUE: { value: 4, doc: An argument is outside what the function accepts. }
      ERROR_INVALID_CONTEXT: { value: 5, doc: "The context has been released, or the objects belong to different ones." }
      ERROR_INVALID_PLATFORM: { value: 6, doc: The handle names no platform of this adapter. }
      ERROR_INVALID_BINARY: { value: 7, doc: "The device cannot load this code, or none of the candidates is for it." }
      ERROR_INVALID_PROGRAM: { value: 8, doc: "The program has been released, or does not suit this call." }
      ERROR_INVALID_SAMPLER: { value: 9, doc: The handle names no live sampler. }
      ERROR_INVALID_BUFFER_SIZE: { value: 10, doc: "A buffer would be empty, too large for the device, or reach past its parent." }
      ERROR_INVALID_MEM_OBJECT: { value: 11, doc: "The buffer or image has been released, or is the wrong one of the two." }
      ERROR_INVALID_EVENT: { value: 12, doc: "The event has been released, or does not suit this call." }
      ERROR_INVALID_EVENT_WAIT_LIST: { value: 13, doc: "A wait list and its count disagree, or the list holds a null event." }
      ERROR_MISALIGNED_SUB_BUFFER_OFFSET: { value: 14, doc: A sub-buffer's origin is not a multiple of MEM_BASE_ADDR_ALIGN. }
      ERROR_INVALID_WORK_GROUP_SIZE: { value: 15, doc: "The local size does not divide the global one, or breaks a limit of the kernel or device." }
      ERROR_COMPILER_NOT_AVAILABLE: { value: 16, doc: The device runs only code that was built ahead of time. }
      ERROR_PROFILING_INFO_NOT_AVAILABLE: { value: 17, doc: "The queue does not profile, or the command has not got that far." }
      ERROR_DEVICE_NOT_FOUND: { value: 18, doc: No device matches the request. }
      ERROR_INVALID_DEVICE: { value: 19, doc: "The device has been released, or is not one of the context's." }
      ERROR_DEVICE_LOST: { value: 20, doc: "The device hung, was reset or was removed, and its objects are unusable." }
      ERROR_DEVICE_REQUIRES_RESET: { value: 21, doc: The device will take no work until an administrator resets it. }
      ERROR_DEVICE_IN_LOW_POWER_STATE: { value: 22, doc: The device is asleep. }
      ERROR_DEVICE_PARTITION_FAILED: { value: 23, doc: "The device knows this way of splitting, but cannot be split further." }
      ERROR_INVALID_DEVICE_PARTITION_COUNT: { value: 24, doc: The parts asked for need more compute units than the device has. }
      ERROR_INVALID_WORK_ITEM_SIZE: { value: 25, doc: One dimension of the local size is above MAX_WORK_ITEM_SIZES. }
      ERROR_INVALID_WORK_DIMENSION: { value: 26, doc: "A range has other than one, two or three dimensions." }
      ERROR_INVALID_KERNEL_ARGS: { value: 27, deprecated: Expect INVALID_KERNEL_ARGUMENT_INDEX or INVALID_KERNEL_ARGUMENT_SIZE., doc: A launch lacked an argument. }
      ERROR_INVALID_KERNEL: { value: 28, doc: "The kernel has been released, or does not suit this call." }
      ERROR_INVALID_KERNEL_NAME: { value: 29, doc: The program has no kernel of that name. }
      ERROR_INVALID_KERNEL_ARGUMENT_INDEX: { value: 30, doc: The kernel has no parameter at that position. }
      ERROR_INVALID_KERNEL_ARGUMENT_SIZE: { value: 31, doc: A value's size is not that of the kernel's parameter. }
      ERROR_INVALID_KERNEL_ATTRIBUTE_VALUE: { value: 32, doc: The kernel or device cannot take that setting. }
      ERROR_INVALID_IMAGE_SIZE: { value: 33, doc: An image's extent is zero or above the device's limit. }
      ERROR_INVALID_IMAGE_FORMAT_DESCRIPTOR: { value: 34, doc: An image's description contradicts itself. }
      ERROR_MEM_OBJECT_ALLOCATION_FAILURE: { value: 35, doc: No storage could be found for a buffer or image. }
      ERROR_INVALID_PROGRAM_EXECUTABLE: { value: 36, doc: The program has not been built for this device. }
      ERROR_UNINITIALIZED: { value: 37, doc: "`urLoaderInit` has not been called, or has been undone." }
      ERROR_OUT_OF_HOST_MEMORY: { value: 38, doc: An allocation on the host failed. }
      ERROR_OUT_OF_DEVICE_MEMORY: { value: 39, doc: An allocation on the device failed. }
      ERROR_OUT_OF_RESOURCES: { value: 40, doc: "The work needs more registers, local memory or other means than the device has." }
      ERROR_PROGRAM_BUILD_FAILURE: { value: 41, doc: The code did not compile; the build log says why. }
      ERROR_PROGRAM_LINK_FAILURE: { value: 42, doc: The programs could not be joined; the build log says why. }
      ERROR_UNSUPPORTED_VERSION: { value: 43, doc: The library does not speak the API version asked for. }
      ERROR_UNSUPPORTED_FEATURE: { value: 44, doc: "The adapter or device lacks this function, or this use of it." }
      ERROR_INVALID_ARGUMENT: { value: 45, doc: An argument is wrong in a way that no other code names. }
      ERROR_INVALID_NULL_HANDLE: { value: 46, doc: A required handle is null. }
      ERROR_HANDLE_OBJECT_IN_USE: { value: 47, doc: The device is still working with the object. }
      ERROR_INVALID_NULL_POINTER: { value: 48, doc: A required pointer is null. }
      ERROR_INVALID_SIZE: { value: 49, doc: "A size is zero, too small for the answer, or reaches past the memory that it describes." }
      ERROR_UNSUPPORTED_SIZE: { value: 50, doc: "The size is well-formed, but beyond this device." }
      ERROR_UNSUPPORTED_ALIGNMENT: { value: 51, doc: "The alignment is well-formed, but this device cannot give it." }
      ERROR_INVALID_SYNCHRONIZATION_OBJECT: { value: 52, doc: "An event, fence or semaphore is in the wrong state for the call." }
      ERROR_INVALID_ENUMERATION: { value: 53, doc: "A value is none of its enum's, or sets a bit that no flag has." }
      ERROR_UNSUPPORTED_ENUMERATION: { value: 54, doc: "The query or option exists, but this adapter does not answer it." }
      ERROR_UNSUPPORTED_IMAGE_FORMAT: { value: 55, doc: The device lacks this pairing of channel order and type. }
      ERROR_INVALID_NATIVE_BINARY: { value: 56, doc: The machine code was built for another device. }
      ERROR_INVALID_GLOBAL_NAME: { value: 57, doc: The program has no variable of that name. }
      ERROR_FUNCTION_ADDRESS_NOT_AVAILABLE: { value: 58, doc: "The program has the function, but it cannot be called through a pointer." }
      ERROR_INVALID_GROUP_SIZE_DIMENSION: { value: 59, doc: The driver refused one dimension of the local size. }
      ERROR_INVALID_GLOBAL_WIDTH_DIMENSION: { value: 60, doc: The driver refused one dimension of the global size. }
      ERROR_PROGRAM_UNLINKED: { value: 61, doc: The program still has unresolved imports; link it before making kernels. }
      ERROR_OVERLAPPING_REGIONS: { value: 62, doc: A copy's source and destination share bytes. }
      ERROR_INVALID_HOST_PTR: { value: 63, doc: "A host pointer is missing where the flags need one, or given where they do not." }
      ERROR_INVALID_USM_SIZE: { value: 64, doc: "An allocation would be empty, or above MAX_MEM_ALLOC_SIZE." }
      ERROR_OBJECT_ALLOCATION_FAILURE: { value: 65, doc: The driver could not make the object behind a handle. }
      ERROR_ADAPTER_SPECIFIC: { value: 66, doc: "`urAdapterGetLastError` has the message and the driver's code." }
      ERROR_LAYER_NOT_PRESENT: { value: 67, doc: The loader has no layer of that name. }
      ERROR_IN_EVENT_LIST_EXEC_STATUS: { value: 68, doc: A command that was waited for has failed. }
      ERROR_DEVICE_NOT_AVAILABLE: { value: 69, doc: "The device exists but takes no work, as its AVAILABLE query says." }
      ERROR_INVALID_SPEC_ID: { value: 70, doc: The program has no specialization constant with that number. }
      ERROR_INVALID_GRAPH: { value: 71, doc: "The graph has been destroyed, or does not suit this call." }
      ERROR_GRAPH_CAPTURE_UNSUPPORTED: { value: 72, doc: A capturing queue cannot record this call. }
      ERROR_GRAPH_CAPTURE_INVALIDATED: { value: 73, doc: "An earlier failure spoiled the capture, which must be ended." }
      ERROR_GRAPH_CAPTURE_MERGE_ATTEMPT: { value: 74, doc: The command would tie two separate captures together. }
      ERROR_COMMAND_LIST_NOT_CAPTURING: { value: 75, doc: There is no capture under way on the queue. }
      ERROR_GRAPH_UNJOINED_FORKS: { value: 76, doc: A queue that joined the capture was never waited for by the one that began it. }
      ERROR_GRAPH_INTERNAL_EVENT: { value: 77, doc: An event of a captured command was used outside its graph. }
      ERROR_UNKNOWN: { value: 0x7ffffffe, doc: "A fault inside the adapter or driver, with no closer code." }
