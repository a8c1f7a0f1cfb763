# yaml-language-server: $schema=../generated/schema/topic.schema.json
aliases:
  exp_image_native_handle: { type: uintptr }
  exp_image_mem_native_handle: { type: uintptr }

handles:
  exp_external_mem: {}
  exp_external_semaphore: {}

enums:
  device_info:
    extend: true
    values:
      BINDLESS_IMAGES_SUPPORT_EXP: { value: 0x2000, type: boolean }
      BINDLESS_IMAGES_SHARED_USM_SUPPORT_EXP: { value: 0x2001, type: boolean }
      BINDLESS_IMAGES_1D_USM_SUPPORT_EXP: { value: 0x2002, type: boolean }
      BINDLESS_IMAGES_2D_USM_SUPPORT_EXP: { value: 0x2003, type: boolean }
      IMAGE_PITCH_ALIGN_EXP: { value: 0x2004, type: u32 }
      MAX_IMAGE_LINEAR_WIDTH_EXP: { value: 0x2005, type: usize }
      MAX_IMAGE_LINEAR_HEIGHT_EXP: { value: 0x2006, type: usize }
      MAX_IMAGE_LINEAR_PITCH_EXP: { value: 0x2007, type: usize }
      MIPMAP_SUPPORT_EXP: { value: 0x2008, type: boolean }
      MIPMAP_ANISOTROPY_SUPPORT_EXP: { value: 0x2009, type: boolean }
      MIPMAP_MAX_ANISOTROPY_EXP: { value: 0x200a, type: u32 }
      MIPMAP_LEVEL_REFERENCE_SUPPORT_EXP: { value: 0x200b, type: boolean }
      EXTERNAL_MEMORY_IMPORT_SUPPORT_EXP: { value: 0x200c, type: boolean }
      EXTERNAL_SEMAPHORE_IMPORT_SUPPORT_EXP: { value: 0x200e, type: boolean }
      CUBEMAP_SUPPORT_EXP: { value: 0x2010, type: boolean }
      CUBEMAP_SEAMLESS_FILTERING_SUPPORT_EXP: { value: 0x2011, type: boolean }
      BINDLESS_SAMPLED_IMAGE_FETCH_1D_USM_SUPPORT_EXP: { value: 0x2012, type: boolean }
      BINDLESS_SAMPLED_IMAGE_FETCH_1D_SUPPORT_EXP: { value: 0x2013, type: boolean }
      BINDLESS_SAMPLED_IMAGE_FETCH_2D_USM_SUPPORT_EXP: { value: 0x2014, type: boolean }
      BINDLESS_SAMPLED_IMAGE_FETCH_2D_SUPPORT_EXP: { value: 0x2015, type: boolean }
      BINDLESS_SAMPLED_IMAGE_FETCH_3D_SUPPORT_EXP: { value: 0x2017, type: boolean }
      IMAGE_ARRAY_SUPPORT_EXP: { value: 0x2019, type: boolean }
      BINDLESS_UNIQUE_ADDRESSING_PER_DIM_SUPPORT_EXP: { value: 0x201a, type: boolean }
      BINDLESS_SAMPLE_1D_USM_SUPPORT_EXP: { value: 0x201b, type: boolean }
      BINDLESS_SAMPLE_2D_USM_SUPPORT_EXP: { value: 0x201c, type: boolean }
      BINDLESS_IMAGES_GATHER_SUPPORT_EXP: { value: 0x201d, type: boolean }

  command:
    extend: true
    values:
      EXTERNAL_SEMAPHORE_WAIT_EXP: { value: 0x2000 }
      EXTERNAL_SEMAPHORE_SIGNAL_EXP: { value: 0x2001 }

  exp_image_copy_input_types:
    values:
      MEM_TO_IMAGE: { value: 0 }
      IMAGE_TO_MEM: { value: 1 }
      MEM_TO_MEM: { value: 2 }
      IMAGE_TO_IMAGE: { value: 3 }

  mem_type:
    extend: true
    values:
      IMAGE_CUBEMAP_EXP: { value: 0x2000 }
      IMAGE_GATHER_EXP: { value: 0x2001 }

  exp_sampler_cubemap_filter_mode:
    values:
      DISJOINTED: { value: 0 }
      SEAMLESS: { value: 1 }

  exp_external_mem_type:
    values:
      OPAQUE_FD: { value: 0 }
      WIN32_NT: { value: 1 }
      WIN32_NT_DX12_RESOURCE: { value: 2 }
      DMA_BUF: { value: 3 }
      WIN32_NT_DX11_RESOURCE: { value: 4 }

  exp_external_semaphore_type:
    values:
      OPAQUE_FD: { value: 0 }
      WIN32_NT: { value: 1 }
      WIN32_NT_DX12_FENCE: { value: 2 }
      TIMELINE_FD: { value: 3 }
      TIMELINE_WIN32_NT: { value: 4 }
      WIN32_NT_DX11_FENCE: { value: 5 }

  exp_image_mem_type:
    values:
      USM_POINTER: { value: 0 }
      OPAQUE_HANDLE: { value: 1 }

flags:
  exp_image_copy_flags:
    values:
      HOST_TO_DEVICE: { bit: 0 }
      DEVICE_TO_HOST: { bit: 1 }
      DEVICE_TO_DEVICE: { bit: 2 }
      HOST_TO_HOST: { bit: 3 }

structs:
  exp_file_descriptor:
    base: base_desc
    tag: 0x2003
    fields:
      fd: int

  exp_win32_handle:
    base: base_desc
    tag: 0x2004
    fields:
      handle: address

  exp_win32_name:
    base: base_desc
    tag: 0x2008
    fields:
      name: const address

  exp_sampler_mip_properties:
    base: base_properties
    tag: 0x2000
    extends: sampler_desc
    fields:
      minMipmapLevelClamp: f32
      maxMipmapLevelClamp: f32
      maxAnisotropy: f32
      mipFilterMode: sampler_filter_mode

  exp_sampler_addr_modes:
    base: base_properties
    tag: 0x2005
    extends: sampler_desc
    fields:
      addrModes: array 3 sampler_addressing_mode

  exp_sampler_cubemap_properties:
    base: base_properties
    tag: 0x2006
    extends: sampler_desc
    fields:
      cubemapFilterMode: exp_sampler_cubemap_filter_mode

  exp_external_mem_desc:
    base: base_desc
    tag: 0x2001

  exp_external_semaphore_desc:
    base: base_desc
    tag: 0x2002

  exp_image_copy_region:
    base: base_desc
    tag: 0x2007
    fields:
      srcOffset: rect_offset
      dstOffset: rect_offset
      copyExtent: rect_region

functions:
  USMPitchedAllocExp:
    params:
      hContext: context
      hDevice: device
      pUSMDesc: { type: ref usm_desc, optional: true }
      pool: { type: usm_pool, optional: true }
      widthInBytes: usize
      height: usize
      elementSizeBytes: usize
      ppMem: { type: address, dir: out, owns: new }
      pResultPitch: { type: usize, dir: out }
    rules:
      INVALID_VALUE: pUSMDesc.align != 0 and (pUSMDesc.align & pUSMDesc.align - 1) != 0
      INVALID_USM_SIZE: widthInBytes == 0
    errors: { INVALID_OPERATION: "", OUT_OF_HOST_MEMORY: "", OUT_OF_RESOURCES: "" }

  BindlessImagesUnsampledImageHandleDestroyExp:
    params: { hContext: context, hDevice: device, hImage: exp_image_native_handle }
    errors: { INVALID_VALUE: "" }

  BindlessImagesSampledImageHandleDestroyExp:
    params: { hContext: context, hDevice: device, hImage: exp_image_native_handle }
    errors: { INVALID_VALUE: "" }

  BindlessImagesImageAllocateExp:
    params:
      hContext: context
      hDevice: device
      pImageFormat: ref image_format
      pImageDesc: ref image_desc
      phImageMem: { type: exp_image_mem_native_handle, dir: out }
    rules:
      INVALID_IMAGE_FORMAT_DESCRIPTOR: pImageDesc.type > IMAGE_CUBEMAP_EXP
    errors: { INVALID_VALUE: "", INVALID_IMAGE_SIZE: "", INVALID_OPERATION: "" }

  BindlessImagesImageFreeExp:
    params: { hContext: context, hDevice: device, hImageMem: exp_image_mem_native_handle }
    errors: { INVALID_VALUE: "" }

  BindlessImagesUnsampledImageCreateExp:
    params:
      hContext: context
      hDevice: device
      hImageMem: exp_image_mem_native_handle
      pImageFormat: ref image_format
      pImageDesc: ref image_desc
      phImage: { type: exp_image_native_handle, dir: out }
    rules:
      INVALID_IMAGE_FORMAT_DESCRIPTOR: pImageDesc.type > IMAGE_CUBEMAP_EXP
    errors: { INVALID_VALUE: "", INVALID_IMAGE_SIZE: "", INVALID_OPERATION: "", ADAPTER_SPECIFIC: "" }

  BindlessImagesSampledImageCreateExp:
    params:
      hContext: context
      hDevice: device
      hImageMem: exp_image_mem_native_handle
      pImageFormat: ref image_format
      pImageDesc: ref image_desc
      pSamplerDesc: ref sampler_desc
      phImage: { type: exp_image_native_handle, dir: out }
    rules:
      INVALID_IMAGE_FORMAT_DESCRIPTOR: pImageDesc.type > IMAGE_CUBEMAP_EXP
    errors: { INVALID_VALUE: "", INVALID_IMAGE_SIZE: "", INVALID_OPERATION: "", ADAPTER_SPECIFIC: "" }

  BindlessImagesImageCopyExp:
    params:
      hQueue: queue
      pSrc: const address
      pDst: address
      pSrcImageDesc: ref image_desc
      pDstImageDesc: ref image_desc
      pSrcImageFormat: ref image_format
      pDstImageFormat: ref image_format
      pCopyRegion: mut exp_image_copy_region
      imageCopyFlags: exp_image_copy_flags
      imageCopyInputTypes: exp_image_copy_input_types
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    rules:
      INVALID_IMAGE_FORMAT_DESCRIPTOR:
        - pSrcImageDesc.type > IMAGE_CUBEMAP_EXP
        - pDstImageDesc.type > IMAGE_CUBEMAP_EXP
      INVALID_EVENT_WAIT_LIST:
        - phEventWaitList == null and numEventsInWaitList > 0
        - phEventWaitList != null and numEventsInWaitList == 0
    errors: { INVALID_VALUE: "", INVALID_IMAGE_SIZE: "", INVALID_OPERATION: "" }

  BindlessImagesImageGetInfoExp:
    params:
      hContext: context
      hImageMem: exp_image_mem_native_handle
      propName: image_info
      pPropValue: { type: address, optional: true }
      pPropSizeRet: { type: usize, dir: out, optional: true }
    rules:
      INVALID_NULL_POINTER: pPropValue == null and pPropSizeRet == null
    errors: { UNSUPPORTED_ENUMERATION: "", INVALID_SIZE: "", OUT_OF_RESOURCES: "", OUT_OF_HOST_MEMORY: "" }

  BindlessImagesGetImageMemoryHandleTypeSupportExp:
    params:
      hContext: context
      hDevice: device
      pImageDesc: ref image_desc
      pImageFormat: ref image_format
      imageMemHandleType: exp_image_mem_type
      pSupportedRet: { type: boolean, dir: out }

  BindlessImagesGetImageUnsampledHandleSupportExp:
    params:
      hContext: context
      hDevice: device
      pImageDesc: ref image_desc
      pImageFormat: ref image_format
      imageMemHandleType: exp_image_mem_type
      pSupportedRet: { type: boolean, dir: out }

  BindlessImagesGetImageSampledHandleSupportExp:
    params:
      hContext: context
      hDevice: device
      pImageDesc: ref image_desc
      pImageFormat: ref image_format
      imageMemHandleType: exp_image_mem_type
      pSupportedRet: { type: boolean, dir: out }

  BindlessImagesMipmapGetLevelExp:
    params:
      hContext: context
      hDevice: device
      hImageMem: exp_image_mem_native_handle
      mipmapLevel: u32
      phImageMem: { type: exp_image_mem_native_handle, dir: out }
    errors: { INVALID_VALUE: "" }

  BindlessImagesMipmapFreeExp:
    params: { hContext: context, hDevice: device, hMem: exp_image_mem_native_handle }
    errors: { INVALID_VALUE: "" }

  BindlessImagesImportExternalMemoryExp:
    params:
      hContext: context
      hDevice: device
      size: usize
      memHandleType: exp_external_mem_type
      pExternalMemDesc: mut exp_external_mem_desc
      phExternalMem: { type: exp_external_mem, dir: out, owns: new }
    errors: { INVALID_VALUE: "", INVALID_MEM_OBJECT: "" }

  BindlessImagesMapExternalArrayExp:
    params:
      hContext: context
      hDevice: device
      pImageFormat: ref image_format
      pImageDesc: ref image_desc
      hExternalMem: exp_external_mem
      phImageMem: { type: exp_image_mem_native_handle, dir: out }
    rules:
      INVALID_IMAGE_FORMAT_DESCRIPTOR: pImageDesc.type > IMAGE_CUBEMAP_EXP
    errors: { INVALID_VALUE: "", INVALID_IMAGE_SIZE: "", INVALID_OPERATION: "", OUT_OF_RESOURCES: "" }

  BindlessImagesMapExternalLinearMemoryExp:
    params:
      hContext: context
      hDevice: device
      offset: u64
      size: u64
      hExternalMem: exp_external_mem
      ppRetMem: { type: address, dir: out }
    errors: { INVALID_VALUE: "", INVALID_IMAGE_SIZE: "", INVALID_OPERATION: "", OUT_OF_RESOURCES: "" }

  BindlessImagesReleaseExternalMemoryExp:
    params: { hContext: context, hDevice: device, hExternalMem: { type: exp_external_mem, owns: release } }
    errors: { INVALID_VALUE: "" }

  BindlessImagesFreeMappedLinearMemoryExp:
    params: { hContext: context, hDevice: device, pMem: { type: address, owns: release } }

  BindlessImagesSupportsImportingHandleTypeExp:
    params:
      hDevice: device
      memHandleType: exp_external_mem_type
      pSupportedRet: { type: boolean, dir: out }

  BindlessImagesImportExternalSemaphoreExp:
    params:
      hContext: context
      hDevice: device
      semHandleType: exp_external_semaphore_type
      pExternalSemaphoreDesc: mut exp_external_semaphore_desc
      phExternalSemaphore: { type: exp_external_semaphore, dir: out, owns: new }
    errors: { INVALID_VALUE: "" }

  BindlessImagesReleaseExternalSemaphoreExp:
    params:
      hContext: context
      hDevice: device
      hExternalSemaphore: { type: exp_external_semaphore, owns: release }
    errors: { INVALID_VALUE: "" }

  BindlessImagesWaitExternalSemaphoreExp:
    params:
      hQueue: queue
      hSemaphore: exp_external_semaphore
      hasWaitValue: bool
      waitValue: u64
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    errors: { INVALID_VALUE: "" }

  BindlessImagesSignalExternalSemaphoreExp:
    params:
      hQueue: queue
      hSemaphore: exp_external_semaphore
      hasSignalValue: bool
      signalValue: u64
      numEventsInWaitList: u32
      phEventWaitList: { type: event, optional: true, len: numEventsInWaitList }
      phEvent: { type: event, dir: out, optional: true, owns: new }
    errors: { INVALID_VALUE: "" }
