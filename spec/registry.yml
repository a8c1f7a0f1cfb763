# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  structure_type: {}
