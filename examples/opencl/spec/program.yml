doc: Programs, which hold the code of kernels, and how they are built.

handles:
  program:
    doc: Source or binaries for a context's devices.
    c_tag: _cl_program
    invalid: INVALID_PROGRAM
    keeps: [context]
    threads: shared

enums:
  program_info:
    doc: What can be asked of a program.
    type: uint
    style: defines
    c_prefix: CL_PROGRAM_
    values:
      REFERENCE_COUNT: { value: 0x1160, type: uint, doc: The references to it. }
      CONTEXT: { value: 0x1161, type: context, doc: The context that it was made in. }
      NUM_DEVICES: { value: 0x1162, type: uint, doc: How many devices it is for. }
      DEVICES: { value: 0x1163, type: list device, doc: The devices that it is for. }
      SOURCE: { value: 0x1164, type: string, doc: "Its source as one text, which may be empty if it was made from something else." }
      BINARY_SIZES: { value: 0x1165, type: list usize, doc: The bytes of its binary for each device. }
      BINARIES: { value: 0x1166, type: list mut u8, doc: "Its binaries. The caller puts an address for each device where the answer goes, and each binary is written there." }
      NUM_KERNELS: { value: 0x1167, type: usize, doc: "How many kernels it has, once it is built." }
      KERNEL_NAMES: { value: 0x1168, type: string, doc: "Their names, with semicolons between." }
      IL: { value: 0x1169, type: list u8, doc: "The intermediate language that it was made from, if any." }
      SCOPE_GLOBAL_CTORS_PRESENT: { value: 0x116a, type: cl_bool, doc: Whether it has constructors to run before its first kernel. }
      SCOPE_GLOBAL_DTORS_PRESENT: { value: 0x116b, type: cl_bool, doc: Whether it has destructors to run at its end. }
  program_build_info:
    doc: What can be asked of a program's last build for one device.
    type: uint
    style: defines
    c_prefix: CL_PROGRAM_
    values:
      BUILD_STATUS: { value: 0x1181, type: build_status, doc: How it went. }
      BUILD_OPTIONS: { value: 0x1182, type: string, doc: The options that it had. }
      BUILD_LOG: { value: 0x1183, type: string, doc: What the compiler and the linker said. }
      BINARY_TYPE: { value: 0x1184, type: program_binary_type, doc: What it made. }
      BUILD_GLOBAL_VARIABLE_TOTAL_SIZE: { value: 0x1185, type: usize, doc: The bytes of the program's global variables. }
  build_status:
    doc: How a build went.
    type: cl_int
    style: defines
    c_prefix: CL_BUILD_
    values:
      SUCCESS: { value: 0, doc: It worked. }
      NONE: { value: -1, doc: There has been none. }
      ERROR: { value: -2, doc: It failed. }
      IN_PROGRESS: { value: -3, doc: It has yet to end. }
  program_binary_type:
    doc: What a program's binary is.
    type: uint
    style: defines
    values:
      NONE: { value: 0, doc: There is none. }
      COMPILED_OBJECT: { value: 1, doc: "Compiled, and yet to be linked." }
      LIBRARY: { value: 2, doc: A library for other programs to link. }
      EXECUTABLE: { value: 4, doc: Ready to run. }

callbacks:
  build_callback:
    doc: Hears that a build has ended, well or badly, on any thread.
    typedef: false
    once: true
    params:
      program: { type: program, optional: true, doc: It is null after a link that made nothing. }
      user_data: { type: opaque, optional: true }
  program_end_callback:
    doc: Hears that a program is being destroyed.
    typedef: false
    once: true
    params:
      program: { type: address, c_type: program, doc: "It is no handle any more, and only tells which one it was." }
      user_data: { type: opaque, optional: true }

groups:
  build:
    doc: For which devices to build, which is all if none is given, and how.
    params:
      num_devices: uint
      device_list: { type: device, len: num_devices, optional: true }
      options: { type: string, optional: true }
    rules:
      INVALID_VALUE: (device_list == null) != (num_devices == 0)
  built:
    doc: Who hears of a build's end. With a callback, the call need not wait for that.
    params:
      pfn_notify: { type: build_callback, optional: true }
      user_data: { type: opaque, optional: true, data_of: pfn_notify }
    rules:
      INVALID_VALUE: pfn_notify == null and user_data != null

functions:
  CreateProgramWithSource:
    doc: Makes a program from pieces of source, which are joined.
    params:
      context: context
      count: uint
      strings: { type: string, len: count, item_lens: lengths, const: false }
      lengths: { type: usize, len: count, optional: true, doc: "In C, a NUL ends a piece whose length is 0 or missing." }
    with: [errcode]
    returns: { type: program, owns: new }
    rules:
      INVALID_VALUE: count == 0
  CreateProgramWithIL:
    doc: Makes a program from an intermediate language, such as SPIR-V.
    safety: The module is well formed, since a driver need not check it.
    params:
      context: context
      il: { type: bytes, len: length }
      length: usize
    with: [errcode]
    returns: { type: program, owns: new }
    rules:
      INVALID_VALUE: length == 0
  CreateProgramWithBinary:
    doc: Makes a program from one binary for each device. It must still be built.
    safety: Each binary is one that the driver made, since it need not check them.
    params:
      context: context
      num_devices: uint
      device_list: { type: device, len: num_devices }
      lengths: { type: usize, len: num_devices }
      binaries: { type: ref u8, len: num_devices, item_lens: lengths, const: false }
      binary_status: { type: result, dir: out, len: num_devices, optional: true, doc: Whether each device took its binary. }
    with: [errcode]
    returns: { type: program, owns: new }
    rules:
      INVALID_VALUE: num_devices == 0
  CreateProgramWithBuiltInKernels:
    doc: Makes a program of kernels that the devices come with.
    params:
      context: context
      num_devices: uint
      device_list: { type: device, len: num_devices }
      kernel_names: { type: string, doc: With semicolons between. }
    with: [errcode]
    returns: { type: program, owns: new }
    rules:
      INVALID_VALUE: num_devices == 0
  RetainProgram:
    doc: Takes one more reference to a program.
    params:
      program: { type: program, owns: retain }
  ReleaseProgram:
    doc: Gives back one reference to a program.
    params:
      program: { type: program, owns: release }
  GetProgramInfo:
    doc: Answers one query about a program.
    params: { program: program, param_name: program_info }
    with: [answer]
    forms:
      copy_binaries:
        doc: Copies the program's binary for each of its devices to an address of the caller's.
        safety: The array has an address for each device, with the room that `CL_PROGRAM_BINARY_SIZES` gives.
        values: { param_name: BINARIES }
        params:
          param_value: { type: address, extent: param_value_size, doc: The array of addresses. }
          param_value_size_ret: { type: usize, dir: out, optional: true }

  SetProgramSpecializationConstant:
    doc: Sets a constant of a program in an intermediate language, for its next build.
    params:
      program: program
      spec_id: uint
      spec_size: usize
      spec_value: { type: bytes, len: spec_size }
  BuildProgram:
    doc: Compiles and links a program, so that its kernels can run.
    params: { program: program }
    with: [build, built]
    errors:
      BUILD_PROGRAM_FAILURE: The program did not build. Its build log says why.
      INVALID_OPERATION: The program has kernels, or its last build has yet to end.
    waits: pfn_notify == null
  CompileProgram:
    doc: Compiles a program, and does not link it.
    params:
      program: program
      build: group
      num_input_headers: uint
      input_headers: { type: program, len: num_input_headers, optional: true, doc: Programs whose source it can include. }
      header_include_names: { type: string, len: num_input_headers, optional: true, const: false, doc: The name by which it includes each. }
    with: [built]
    rules:
      INVALID_VALUE:
        - (input_headers == null) != (num_input_headers == 0)
        - (header_include_names == null) != (num_input_headers == 0)
    waits: pfn_notify == null
  LinkProgram:
    doc: Links compiled programs and libraries into a new program. A link that fails may give one too, for the sake of its log.
    params:
      context: context
      build: group
      num_input_programs: uint
      input_programs: { type: program, len: num_input_programs }
    with: [built, errcode]
    returns: { type: program, owns: new }
    rules:
      INVALID_VALUE: num_input_programs == 0
    waits: pfn_notify == null
  GetProgramBuildInfo:
    doc: Answers one query about a program's last build for a device.
    params: { program: program, device: device, param_name: program_build_info }
    with: [answer]

  SetProgramReleaseCallback:
    doc: Adds a callback for the program's end, after its destructors have run.
    deprecated: OpenCL 3.0 has nothing in its place, and its drivers may refuse it.
    params:
      program: program
      pfn_notify: program_end_callback
      user_data: { type: opaque, optional: true, data_of: pfn_notify }
