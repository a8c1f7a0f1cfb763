format: 1
name: SQLite
doc: The main functions of SQLite, an SQL database that runs inside the program and keeps its data in one file.
prefix: sqlite3
version: "3.40"
library: libsqlite3.so.0

conventions:
  function: "{prefix}_{name}"
  type: "{prefix}_{name}"
  handle: "{prefix}_{name}_ptr"
  constant: "SQLITE_{name}"

results:
  enum: result
  success: OK
  internal: INTERNAL
  null_handle: MISUSE
  null_pointer: MISUSE
  invalid_handle: MISUSE
  invalid_enum: MISUSE
  invalid_size: TOOBIG
