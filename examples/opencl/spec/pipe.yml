doc: Pipes, which carry packets from one kernel to another.

aliases:
  pipe_properties: { type: intptr, doc: A key or a value in the list of a pipe's properties. No key is defined. }

enums:
  pipe_info:
    doc: What can be asked of a pipe.
    type: uint
    style: defines
    c_prefix: CL_PIPE_
    values:
      PACKET_SIZE: { value: 0x1120, type: uint, doc: The bytes of a packet. }
      MAX_PACKETS: { value: 0x1121, type: uint, doc: The most packets that it holds. }
      PROPERTIES: { value: 0x1122, type: list pipe_properties, doc: The list that it was made with. }

functions:
  CreatePipe:
    doc: Makes a pipe.
    params:
      context: context
      flags: mem_flags
      pipe_packet_size: uint
      pipe_max_packets: uint
      properties: { type: pipe_properties, until_zero: true, stride: 2, optional: true }
    with: [errcode]
    returns: { type: mem, owns: new }
    rules:
      INVALID_PIPE_SIZE: pipe_packet_size == 0 or pipe_max_packets == 0
  GetPipeInfo:
    doc: Answers one query about a pipe.
    params: { pipe: mem, param_name: pipe_info }
    with: [answer]
