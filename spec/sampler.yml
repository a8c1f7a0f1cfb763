# yaml-language-server: $schema=../generated/schema/topic.schema.json
doc: Samplers, which say how a kernel reads an image between and beyond its pixels.

handles:
  sampler: { doc: A way of reading images., invalid: INVALID_SAMPLER, keeps: [context] }

enums:
  sampler_filter_mode:
    doc: What a coordinate between pixels reads.
    values:
      NEAREST: { value: 0, doc: The closest pixel. }
      LINEAR: { value: 1, doc: "A blend of the neighbours, weighted by distance." }
  sampler_addressing_mode:
    doc: What a coordinate outside the image reads.
    values:
      NONE: { value: 0, doc: "Anything: the kernel promises to stay inside." }
      CLAMP_TO_EDGE: { value: 1, doc: The closest pixel of the edge. }
      CLAMP: { value: 2, doc: The border colour. }
      REPEAT: { value: 3, doc: "The image again, as if it were tiled." }
      MIRRORED_REPEAT: { value: 4, doc: "The image again, with every other tile flipped." }
  exp_sampler_cubemap_filter_mode:
    doc: What filtering does at the edge of a cube's face.
    values:
      DISJOINTED: { value: 0, doc: It stays within the face. }
      SEAMLESS: { value: 1, doc: It blends in the next face. }
  sampler_info:
    doc: What can be asked of a sampler.
    values:
      REFERENCE_COUNT: { value: 0, type: u32, role: reference_count, doc: References that callers hold. }
      CONTEXT: { value: 1, type: context, doc: The context that it was made in. }
      NORMALIZED_COORDS: { value: 2, type: boolean, doc: Whether coordinates run from 0 to 1. }
      ADDRESSING_MODE: { value: 3, type: sampler_addressing_mode, doc: What it reads outside the image. }
      FILTER_MODE: { value: 4, type: sampler_filter_mode, doc: What it reads between pixels. }

structs:
  sampler_desc:
    doc: How a sampler reads.
    base: base_desc
    tag: 13
    fields:
      normalizedCoords: { type: bool, doc: Coordinates run from 0 to 1 rather than counting pixels. }
      addressingMode: sampler_addressing_mode
      filterMode: sampler_filter_mode
  exp_sampler_mip_properties:
    doc: How a sampler picks among an image's levels of detail.
    base: base_properties
    tag: 0x2000
    extends: [sampler_desc]
    fields:
      minMipmapLevelClamp: { type: f32, doc: The finest level that it reads; 0 is full size. }
      maxMipmapLevelClamp: { type: f32, doc: The coarsest level that it reads. }
      maxAnisotropy: { type: f32, doc: How far the filter may stretch along one axis. }
      mipFilterMode: { type: sampler_filter_mode, doc: What it reads between two levels. }
  exp_sampler_addr_modes:
    doc: Gives each axis its own addressing mode.
    base: base_properties
    tag: 0x2005
    extends: [sampler_desc]
    fields:
      addrModes: { type: array 3 sampler_addressing_mode, doc: "For x, y and z." }
  exp_sampler_cubemap_properties:
    doc: How a sampler reads a cube map.
    base: base_properties
    tag: 0x2006
    extends: [sampler_desc]
    fields:
      cubemapFilterMode: exp_sampler_cubemap_filter_mode
  sampler_native_properties:
    doc: Says who destroys a backend's sampler once it is wrapped.
    base: base_properties
    tag: 24
    fields:
      isNativeHandleOwned: { type: bool, doc: The last release destroys the backend's sampler too. }

functions:
  SamplerCreate:
    doc: Makes a sampler to pass to kernels. The devices must report IMAGE_SUPPORT.
    params:
      hContext: context
      pDesc: ref sampler_desc
      phSampler: { type: sampler, dir: out, owns: new }
  SamplerRetain:
    doc: Keeps a sampler alive until a matching release.
    params:
      hSampler: { type: sampler, owns: retain }
  SamplerRelease:
    doc: Gives back a reference. The last destroys the sampler.
    params:
      hSampler: { type: sampler, owns: release }
  SamplerGetInfo:
    doc: Answers one query about a sampler.
    params: { hSampler: sampler, propName: sampler_info }
    with: [query]
  SamplerGetNativeHandle:
    doc: Gives the backend's sampler, which still belongs to this one.
    params:
      hSampler: sampler
      phNativeSampler: { type: native_handle, dir: out }
  SamplerCreateWithNativeHandle:
    doc: Wraps a sampler that was made through the backend.
    params:
      hNativeSampler: native_handle
      hContext: context
      pProperties: { type: ref sampler_native_properties, optional: true }
      phSampler: { type: sampler, dir: out, owns: new }
