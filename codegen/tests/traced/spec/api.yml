format: 1
name: Shelf
doc: A small library with the habits of real ones, for the tests of `tenon trace`.
prefix: shelf
version: "1.0"
library: libshelf.so.1
conventions:
  function: "{prefix}_{name:snake}"
  type: "{prefix}_{name}"
  handle: "{prefix}_{name}"
  enumerator: "{prefix:upper}_{name}"
results: { enum: status, success: OK }
