# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  device_info:
    extend: true
    values:
      MEMORY_EXPORT_EXPORTABLE_DEVICE_MEM_EXP: { value: 0x8000, type: boolean }

functions:
  MemoryExportAllocExportableMemoryExp:
    params:
      hContext: context
      hDevice: device
      alignment: usize
      size: usize
      handleTypeToExport: exp_external_mem_type
      ppMem: { type: address, dir: out, owns: new }
    rules:
      UNSUPPORTED_ALIGNMENT: alignment != 0 and (alignment & alignment - 1) != 0
      INVALID_USM_SIZE: size == 0
    errors: { INVALID_VALUE: "", UNSUPPORTED_SIZE: "", OUT_OF_HOST_MEMORY: "", OUT_OF_DEVICE_MEMORY: "" }

  MemoryExportFreeExportableMemoryExp:
    params: { hContext: context, hDevice: device, pMem: { type: address, owns: release } }
    errors: { INVALID_VALUE: "", DEVICE_LOST: "", OUT_OF_HOST_MEMORY: "", OUT_OF_DEVICE_MEMORY: "" }

  MemoryExportExportMemoryHandleExp:
    params:
      hContext: context
      hDevice: device
      handleTypeToExport: exp_external_mem_type
      pMem: address
      pMemHandleRet: address
    errors: { DEVICE_LOST: "", OUT_OF_HOST_MEMORY: "", OUT_OF_DEVICE_MEMORY: "" }
