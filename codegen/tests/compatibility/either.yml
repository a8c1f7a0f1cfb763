# A spec that is right both with a `library` and without one.
api:
  format: 1
  prefix: kn
  version: "1.17"
  results: { enum: result, success: SUCCESS, internal: ERROR_UNKNOWN }

pots:
  enums:
    result: { values: { SUCCESS: { value: 0 }, ERROR_UNKNOWN: { value: 1 } } }
  functions:
    PotCount: {}
