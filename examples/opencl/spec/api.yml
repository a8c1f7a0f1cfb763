format: 1
name: OpenCL
doc: The core of OpenCL 3.0, which runs kernels on GPUs, CPUs and other devices, whoever makes them.
prefix: cl
version: "3.0"
library: libOpenCL.so.1

conventions:
  type: "{prefix}_{name}"
  handle: "{prefix}_{name}"

results:
  enum: result
  success: SUCCESS
  internal: OUT_OF_HOST_MEMORY
  unsupported: INVALID_OPERATION
  null_handle: INVALID_VALUE
  null_pointer: INVALID_VALUE
  invalid_handle: INVALID_VALUE
  invalid_enum: INVALID_VALUE
  invalid_size: INVALID_VALUE
