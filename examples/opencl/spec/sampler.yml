doc: Samplers, which say how a kernel reads an image.

aliases:
  sampler_properties: { type: properties, doc: "A key, which is one of `cl_sampler_info`, or its value." }

handles:
  sampler:
    doc: A way to turn coordinates into a colour.
    c_tag: _cl_sampler
    invalid: INVALID_SAMPLER
    keeps: [context]
    threads: shared

enums:
  addressing_mode:
    doc: What lies outside an image.
    type: uint
    style: defines
    c_prefix: CL_ADDRESS_
    values:
      NONE: { value: 0x1130, doc: "Nothing, so the kernel must stay inside." }
      CLAMP_TO_EDGE: { value: 0x1131, doc: The nearest pixel of its edge. }
      CLAMP: { value: 0x1132, doc: The colour of a border. }
      REPEAT: { value: 0x1133, doc: Copies of the image. }
      MIRRORED_REPEAT: { value: 0x1134, doc: "Copies of the image, of which every second is flipped." }
  filter_mode:
    doc: What lies between pixels.
    type: uint
    style: defines
    c_prefix: CL_FILTER_
    values:
      NEAREST: { value: 0x1140, doc: The nearest one. }
      LINEAR: { value: 0x1141, doc: A blend of those round it. }
  sampler_info:
    doc: What can be asked of a sampler.
    type: uint
    style: defines
    c_prefix: CL_SAMPLER_
    values:
      REFERENCE_COUNT: { value: 0x1150, type: uint, doc: The references to it. }
      CONTEXT: { value: 0x1151, type: context, doc: The context that it was made in. }
      NORMALIZED_COORDS: { value: 0x1152, type: cl_bool, doc: Whether its coordinates run from 0 to 1. }
      ADDRESSING_MODE: { value: 0x1153, type: addressing_mode, doc: What it finds outside an image. }
      FILTER_MODE: { value: 0x1154, type: filter_mode, doc: What it finds between pixels. }
      MIP_FILTER_MODE: { value: 0x1155, type: filter_mode, doc: "What it finds between levels of detail, with `cl_khr_mipmap_image`." }
      LOD_MIN: { value: 0x1156, type: float, doc: "Its lowest level of detail, with that extension." }
      LOD_MAX: { value: 0x1157, type: float, doc: "Its highest level of detail, with that extension." }
      PROPERTIES: { value: 0x1158, type: list sampler_properties, doc: The list that it was made with. }

functions:
  CreateSamplerWithProperties:
    doc: Makes a sampler.
    params:
      context: context
      sampler_properties: { type: sampler_properties, until_zero: true, stride: 2, optional: true }
    with: [errcode]
    returns: { type: sampler, owns: new }
  RetainSampler:
    doc: Takes one more reference to a sampler.
    params:
      sampler: { type: sampler, owns: retain }
  ReleaseSampler:
    doc: Gives back one reference to a sampler.
    params:
      sampler: { type: sampler, owns: release }
  GetSamplerInfo:
    doc: Answers one query about a sampler.
    params: { sampler: sampler, param_name: sampler_info }
    with: [answer]

  CreateSampler:
    doc: Makes a sampler from its three settings.
    deprecated: Use `clCreateSamplerWithProperties`.
    params:
      context: context
      normalized_coords: cl_bool
      addressing_mode: addressing_mode
      filter_mode: filter_mode
    with: [errcode]
    returns: { type: sampler, owns: new }
