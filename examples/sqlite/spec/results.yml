doc: How a call went.

enums:
  result:
    doc: How a call went. The low byte is the kind of failure, and an extended code has its cause above that.
    name: code
    type: int
    style: defines
    c_prefix: SQLITE_
    typedef: false
    values:
      OK: { value: 0, doc: It worked. }
      ERROR: { value: 1, doc: "It failed for a reason that has no code of its own, such as a mistake in the SQL." }
      INTERNAL: { value: 2, doc: SQLite or an extension has a bug. }
      PERM: { value: 3, doc: A new database cannot have the access that was asked for. }
      ABORT: { value: 4, doc: "The work was stopped early, as by a callback." }
      BUSY: { value: 5, doc: Another connection holds a lock on the file. }
      LOCKED: { value: 6, doc: "This connection, or one that shares its cache, is using the table." }
      NOMEM: { value: 7, doc: Memory ran out. }
      READONLY: { value: 8, doc: The database cannot be changed through this connection. }
      INTERRUPT: { value: 9, doc: The program asked for the work to stop. }
      IOERR: { value: 10, doc: The operating system refused a file operation. }
      CORRUPT: { value: 11, doc: The file is damaged. }
      NOTFOUND: { value: 12, doc: A file control is unknown. }
      FULL: { value: 13, doc: There is no room left to write to. }
      CANTOPEN: { value: 14, doc: A file could not be opened. }
      PROTOCOL: { value: 15, doc: The connection kept losing a race for the write-ahead log's lock. }
      EMPTY: { value: 16, doc: No function gives this. }
      SCHEMA: { value: 17, doc: The tables changed after the statement was prepared. }
      TOOBIG: { value: 18, doc: A value or a statement is longer than its limit. }
      CONSTRAINT: { value: 19, doc: The change would break a constraint. }
      MISMATCH: { value: 20, doc: "A value has a type that its place cannot hold, such as text for a row id." }
      MISUSE: { value: 21, doc: The call breaks a rule of the API. }
      NOLFS: { value: 22, doc: The file has outgrown what this system allows. }
      AUTH: { value: 23, doc: The authorizer refused the statement. }
      FORMAT: { value: 24, doc: No function gives this. }
      RANGE: { value: 25, doc: The statement has no parameter or column of that number. }
      NOTADB: { value: 26, doc: The file holds something other than a database. }
      NOTICE: { value: 27, doc: Marks a remark in the log. }
      WARNING: { value: 28, doc: Marks a warning in the log. }
      ROW: { value: 100, doc: A row is there to be read. }
      DONE: { value: 101, doc: The statement has run to its end. }
