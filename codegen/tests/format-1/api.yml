format: 1
name: Key-Value Store
doc: One C API for anything that keeps bytes under a name.
prefix: kv
version: "1.0"
classes: [Backend, Store]
private_range: { first: 0x1000, last: 0xffffff }

results:
  enum: result
  error_prefix: ERROR_
  success: SUCCESS
  internal: INTERNAL
  unsupported: UNSUPPORTED
  unsupported_query: UNSUPPORTED
  unsupported_version: UNSUPPORTED
  null_handle: INVALID_HANDLE
  invalid_handle: INVALID_HANDLE
  null_pointer: NULL_POINTER
  invalid_enum: INVALID_VALUE
  invalid_size: INVALID_SIZE
