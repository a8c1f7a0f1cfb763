# yaml-language-server: $schema=../generated/schema/api.schema.json
format: 1
name: Unified Runtime
doc: One C API for GPUs and CPUs.
prefix: ur
version: "0.12"
symbol_version: LIBUR_LOADER_0.12
private_range: { first: 0x54000000, last: 0x54ffffff }
classes:
  [Loader, LoaderConfig, Adapter, Platform, Device, Context, Queue, Event, Enqueue, Program, Kernel, Mem, Sampler,
   USM, UsmP2P, VirtualMem, PhysicalMem, BindlessImages, CommandBuffer, Graph, IPC, MemoryExport]

results:
  enum: result
  error_prefix: ERROR_
  success: SUCCESS
  internal: UNKNOWN
  unsupported: UNSUPPORTED_FEATURE
  unsupported_query: UNSUPPORTED_ENUMERATION
  unsupported_version: UNSUPPORTED_VERSION
  uninitialized: UNINITIALIZED
  null_handle: INVALID_NULL_HANDLE
  null_pointer: INVALID_NULL_POINTER
  invalid_handle: INVALID_ARGUMENT
  invalid_enum: INVALID_ENUMERATION
  invalid_size: INVALID_SIZE
version_enum: api_version
