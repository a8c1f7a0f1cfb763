# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  device_info:
    extend: true
    values:
      USM_CONTEXT_MEMCPY_SUPPORT_EXP: { value: 0x7000, type: boolean }

functions:
  USMContextMemcpyExp:
    params: { hContext: context, pDst: address, pSrc: const address, size: usize }
    rules:
      INVALID_SIZE: size == 0
    errors: { ADAPTER_SPECIFIC: "" }
