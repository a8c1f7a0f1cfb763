doc: How a call went.

enums:
  result:
    doc: How a call went. Extensions have further codes.
    type: cl_int
    style: defines
    c_prefix: CL_
    typedef: false
    name: code
    values:
      SUCCESS: { value: 0, doc: It worked. }
      DEVICE_NOT_FOUND: { value: -1, doc: The platform has no device of that type. }
      DEVICE_NOT_AVAILABLE: { value: -2, doc: The device cannot be used just now. }
      COMPILER_NOT_AVAILABLE: { value: -3, doc: The driver has no compiler. }
      MEM_OBJECT_ALLOCATION_FAILURE: { value: -4, doc: There is no room for a buffer or an image. }
      OUT_OF_RESOURCES: { value: -5, doc: The device has run out of something. }
      OUT_OF_HOST_MEMORY: { value: -6, doc: The driver has run out of something on the host. }
      PROFILING_INFO_NOT_AVAILABLE: { value: -7, doc: "The event has no times, or none yet." }
      MEM_COPY_OVERLAP: { value: -8, doc: A copy's source and destination overlap. }
      IMAGE_FORMAT_MISMATCH: { value: -9, doc: The two images differ in format. }
      IMAGE_FORMAT_NOT_SUPPORTED: { value: -10, doc: The device lacks that image format. }
      BUILD_PROGRAM_FAILURE: { value: -11, doc: The program did not build. Its build log says why. }
      MAP_FAILURE: { value: -12, doc: The memory could not be mapped. }
      MISALIGNED_SUB_BUFFER_OFFSET: { value: -13, doc: A sub-buffer starts where the device cannot align it. }
      EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST: { value: -14, doc: A command that was waited for has failed. }
      COMPILE_PROGRAM_FAILURE: { value: -15, doc: The program did not compile. Its build log says why. }
      LINKER_NOT_AVAILABLE: { value: -16, doc: The driver has no linker. }
      LINK_PROGRAM_FAILURE: { value: -17, doc: The programs did not link. }
      DEVICE_PARTITION_FAILED: { value: -18, doc: The device could not be split in that way. }
      KERNEL_ARG_INFO_NOT_AVAILABLE: { value: -19, doc: The program kept no description of its arguments. }
      INVALID_VALUE: { value: -30, doc: "An argument is wrong, and has no code of its own." }
      INVALID_DEVICE_TYPE: { value: -31, doc: That is no type of device. }
      INVALID_PLATFORM: { value: -32, doc: That is no platform. }
      INVALID_DEVICE: { value: -33, doc: "That is no device, or not one of this context's." }
      INVALID_CONTEXT: { value: -34, doc: "That is no context, or the arguments belong to different ones." }
      INVALID_QUEUE_PROPERTIES: { value: -35, doc: The device has no queues with those properties. }
      INVALID_COMMAND_QUEUE: { value: -36, doc: That is no queue. }
      INVALID_HOST_PTR: { value: -37, doc: The host's memory and the flags do not go together. }
      INVALID_MEM_OBJECT: { value: -38, doc: "That is no memory object, or one of the wrong kind." }
      INVALID_IMAGE_FORMAT_DESCRIPTOR: { value: -39, doc: That is no image format. }
      INVALID_IMAGE_SIZE: { value: -40, doc: The image is too large for the device. }
      INVALID_SAMPLER: { value: -41, doc: That is no sampler. }
      INVALID_BINARY: { value: -42, doc: The device cannot use that binary. }
      INVALID_BUILD_OPTIONS: { value: -43, doc: An option of the build is wrong. }
      INVALID_PROGRAM: { value: -44, doc: That is no program. }
      INVALID_PROGRAM_EXECUTABLE: { value: -45, doc: The program has not been built for the device. }
      INVALID_KERNEL_NAME: { value: -46, doc: The program has no kernel of that name. }
      INVALID_KERNEL_DEFINITION: { value: -47, doc: The kernel's parameters differ from device to device. }
      INVALID_KERNEL: { value: -48, doc: That is no kernel. }
      INVALID_ARG_INDEX: { value: -49, doc: The kernel has no argument of that number. }
      INVALID_ARG_VALUE: { value: -50, doc: The value does not suit the argument. }
      INVALID_ARG_SIZE: { value: -51, doc: The size is not the argument's. }
      INVALID_KERNEL_ARGS: { value: -52, doc: An argument of the kernel has not been set. }
      INVALID_WORK_DIMENSION: { value: -53, doc: The device has no ranges with that many dimensions. }
      INVALID_WORK_GROUP_SIZE: { value: -54, doc: The work-group's size does not suit the kernel or the range. }
      INVALID_WORK_ITEM_SIZE: { value: -55, doc: The work-group is too large in one dimension. }
      INVALID_GLOBAL_OFFSET: { value: -56, doc: The range ends past what the device can count. }
      INVALID_EVENT_WAIT_LIST: { value: -57, doc: The list of events is wrong. }
      INVALID_EVENT: { value: -58, doc: "That is no event, or one of the wrong kind." }
      INVALID_OPERATION: { value: -59, doc: "The device lacks the feature, or the object's state forbids the call." }
      INVALID_GL_OBJECT: { value: -60, doc: That is no object of OpenGL's. }
      INVALID_BUFFER_SIZE: { value: -61, doc: The buffer would be empty or too large. }
      INVALID_MIP_LEVEL: { value: -62, doc: The image has no such level of detail. }
      INVALID_GLOBAL_WORK_SIZE: { value: -63, doc: The range has a size that the device cannot run. }
      INVALID_PROPERTY: { value: -64, doc: "A property is unknown or repeated, or has a wrong value." }
      INVALID_IMAGE_DESCRIPTOR: { value: -65, doc: The image's description is wrong. }
      INVALID_COMPILER_OPTIONS: { value: -66, doc: An option for the compiler is wrong. }
      INVALID_LINKER_OPTIONS: { value: -67, doc: An option for the linker is wrong. }
      INVALID_DEVICE_PARTITION_COUNT: { value: -68, doc: The parts need more than the device has. }
      INVALID_PIPE_SIZE: { value: -69, doc: "The pipe would be empty, or its packets too large." }
      INVALID_DEVICE_QUEUE: { value: -70, doc: The argument needs a queue that lives on the device. }
      INVALID_SPEC_ID: { value: -71, doc: The program has no specialization constant of that number. }
      MAX_SIZE_RESTRICTION_EXCEEDED: { value: -72, doc: The argument is larger than the kernel allows. }
