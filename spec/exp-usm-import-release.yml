# yaml-language-server: $schema=../generated/schema/topic.schema.json
functions:
  USMImportExp:
    params: { hContext: context, pMem: address, size: usize }
    errors: { INVALID_SIZE: "" }

  USMReleaseExp:
    params: { hContext: context, pMem: address }
