# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  device_info:
    extend: true
    values:
      USM_HOST_ALLOC_REGISTER_SUPPORT_EXP: { value: 0x2090, type: boolean }

flags:
  exp_usm_host_alloc_register_flags:
    values:
      READ_ONLY: { bit: 0 }

structs:
  exp_usm_host_alloc_register_properties:
    base: base_properties
    tag: 0x7000
    fields:
      flags: exp_usm_host_alloc_register_flags

functions:
  USMHostAllocRegisterExp:
    params:
      hContext: context
      pHostMem: address
      size: usize
      pProperties: { type: ref exp_usm_host_alloc_register_properties, optional: true }
    rules:
      INVALID_VALUE: size == 0

  USMHostAllocUnregisterExp:
    params: { hContext: context, pHostMem: { type: address, owns: release } }
    errors: { INVALID_VALUE: "" }
