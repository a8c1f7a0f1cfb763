doc: What needs no connection.

aliases:
  sqlite_int64: { type: c_longlong, c_name: sqlite_int64, doc: The older name of `sqlite3_int64`. }
  int64: { type: sqlite_int64, doc: An integer as SQL has it. }

callbacks:
  destructor_type:
    doc: Frees something that SQLite was given and no longer needs.
    params: { data: { type: opaque, optional: true } }

constants:
  STATIC: { value: 0, type: destructor_type, doc: "In place of a destructor: the memory stays as it is for as long as SQLite needs it." }
  TRANSIENT: { value: -1, type: destructor_type, doc: "In place of a destructor: SQLite takes a copy during the call." }

functions:
  libversion:
    doc: Gives the release that is loaded, such as `3.40.1`.
    returns: string
  libversion_number:
    doc: Gives the release that is loaded as one number, such as 3040001.
    returns: int
  threadsafe:
    doc: Gives 0 if the library was built without locks.
    returns: int
  complete:
    doc: Gives 1 if the text ends where a statement does, and 0 if more is to come. It does not check the grammar.
    params: { sql: string }
    returns: int
  errstr:
    doc: Describes a result code in English.
    params: { code: result }
    returns: string
  free:
    doc: Frees memory that SQLite has handed over.
    params:
      memory: { type: address, optional: true }
    returns: void
