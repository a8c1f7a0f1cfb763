# yaml-language-server: $schema=../../../generated/schema/api.schema.json
format: 1
name: Kiln
doc: Fires pots.
prefix: kn
version: "1.17"
classes: [Kiln, Pot]
private_range: { first: 0x1000, last: 0xffff }
results: { enum: result, error_prefix: ERROR_, success: SUCCESS, internal: UNKNOWN }
