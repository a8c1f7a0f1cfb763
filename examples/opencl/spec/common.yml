doc: Numbers, versions, and the parameters that many functions share.

aliases:
  cl_char: { type: i8, c_name: cl_char, doc: A kernel's `char`. }
  uchar: { type: u8, doc: A kernel's `uchar`. }
  short: { type: i16, doc: A kernel's `short`. }
  ushort: { type: u16, doc: A kernel's `ushort`. }
  cl_int: { type: i32, c_name: cl_int, doc: A kernel's `int`. }
  uint: { type: u32, doc: A kernel's `uint`. }
  long: { type: i64, doc: A kernel's `long`. }
  ulong: { type: u64, doc: A kernel's `ulong`. }
  half: { type: u16, doc: The bits of a kernel's `half`. }
  float: { type: f32, doc: A kernel's `float`. }
  double: { type: f64, doc: A kernel's `double`. }
  cl_bool: { type: uint, c_name: cl_bool, doc: "`CL_TRUE` or `CL_FALSE`." }
  bitfield: { type: ulong, doc: What holds a set of flags. }
  properties: { type: ulong, doc: A key or a value in a list of properties. }
  version: { type: uint, doc: "A major, a minor and a patch number, from the high bits to the low." }

constants:
  "FALSE": { value: 0, doc: No. }
  "TRUE": { value: 1, doc: Yes. }
  BLOCKING: { value: 1, doc: The call returns when its command is done with the host's memory. }
  NON_BLOCKING: { value: 0, doc: The call returns at once. }
  VERSION_MAJOR_BITS: { value: 10, doc: The width of a version's major number. }
  VERSION_MINOR_BITS: { value: 10, doc: The width of a version's minor number. }
  VERSION_PATCH_BITS: { value: 12, doc: The width of a version's patch number. }
  VERSION_MAJOR_MASK: { value: 0x3ff, doc: The highest major number. }
  VERSION_MINOR_MASK: { value: 0x3ff, doc: The highest minor number. }
  VERSION_PATCH_MASK: { value: 0xfff, doc: The highest patch number. }
  NAME_VERSION_MAX_NAME_SIZE: { value: 64, doc: "The room for a name in `cl_name_version`, with its NUL." }

structs:
  name_version:
    doc: Something that a driver offers, and in which version.
    c_tag: _cl_name_version
    fields:
      version: version
      name: array NAME_VERSION_MAX_NAME_SIZE char

groups:
  answer:
    doc: Where the answer to a query goes. Ask for its size first, and then for the answer.
    params:
      param_value_size: usize
      param_value: { type: bytes, dir: out, len: param_value_size, optional: true, typed_by: param_name }
      param_value_size_ret: { type: usize, dir: out, optional: true, total_of: param_value }
  errcode:
    doc: The result of a function that returns something else.
    params:
      errcode_ret: { type: result, dir: out, optional: true, role: result }
  command:
    doc: What a command waits for, and the event that stands for it.
    params:
      num_events_in_wait_list: uint
      event_wait_list: { type: event, len: num_events_in_wait_list, optional: true, on_null: INVALID_EVENT_WAIT_LIST }
      event: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_EVENT_WAIT_LIST: (event_wait_list == null) != (num_events_in_wait_list == 0)
