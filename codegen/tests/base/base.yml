# yaml-language-server: $schema=../../../generated/schema/topic.schema.json
doc: The least that an API needs. Each test adds its own topics.

handles:
  kiln: An oven for pots.

enums:
  result:
    doc: How a call went.
    values:
      SUCCESS: { value: 0, doc: It worked. }
      ERROR_UNKNOWN: { value: 1, doc: It failed. }
      ERROR_INVALID_SIZE: { value: 2, doc: A size is wrong. }
  structure_type:
    doc: Which struct a link of a chain is.
    values:
      NONE: { value: 0, doc: No struct has this tag. }

structs:
  base_desc:
    doc: The start of every link of a chain.
    fields:
      stype: { type: structure_type, role: tag }
      pNext: { type: const opaque, role: next, optional: true }

functions:
  KilnCool:
    doc: Turns the heat off.
    params: { hKiln: kiln }
