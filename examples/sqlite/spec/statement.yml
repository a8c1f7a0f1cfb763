doc: Compiling and running statements.

structs:
  stmt_struct: { opaque: true, c_name: sqlite3_stmt, doc: What a statement points to. }

handles:
  stmt:
    doc: One compiled statement of SQL, with its parameters and its current row.
    type: mut stmt_struct
    typedef: false
    keeps: [db]
    threads: movable

flags:
  prepare_flags:
    doc: How to compile a statement.
    type: c_uint
    style: defines
    c_prefix: SQLITE_PREPARE_
    typedef: false
    values:
      PERSISTENT: { bit: 0, doc: It will be kept and run many times. }
      NORMALIZE: { bit: 1, doc: Has no effect. }
      NO_VTAB: { bit: 2, doc: It fails to compile if it uses a virtual table. }

groups:
  sql:
    doc: The text to compile.
    params:
      sql: { type: char, len: length }
      length: { type: int, doc: "In C, a negative length says that a NUL ends the text." }
  prepared:
    doc: What compiling gives.
    params:
      stmt: { type: stmt, dir: out, owns: new, doc: It is null if the text has only white space and comments. }
      # No `string`: it points into `sql`, which need not end with a NUL.
      tail: { type: const address, dir: out, optional: true, c_type: mut ref char, doc: Where in `sql` the next statement starts. }

functions:
  prepare_v2:
    doc: Compiles the first statement of the text.
    name: prepare_first
    params: { db: db }
    with: [sql, prepared]
    forms:
      prepare:
        doc: Compiles the first statement of the text, and ignores what follows it.
        values: { tail: 0 }
  prepare_v3:
    doc: Compiles the first statement of the text, in the way that the flags say.
    name: prepare_with
    params: { db: db, sql: group, flags: prepare_flags }
    with: [prepared]
  step:
    doc: Runs the statement up to its next row, which gives `SQLITE_ROW`, or to its end, which gives `SQLITE_DONE`.
    params: { stmt: stmt }
    success: [ROW, DONE]
    errors:
      BUSY: Another connection holds a lock that it needs.
      CONSTRAINT: The change would break a constraint.
    waits: "true"
  reset:
    doc: Takes the statement back to its start, with its parameters as they are. If its last step failed, so does this.
    params: { stmt: stmt }
  finalize:
    doc: Ends a statement, which cannot fail. The number is the code of its last step if that failed, and otherwise 0.
    params:
      stmt: { type: stmt, owns: release, optional: true }
    returns: int

  db_handle:
    doc: Gives the connection that the statement belongs to, which has the message of its failures.
    params: { stmt: stmt }
    returns: db
  sql:
    doc: Gives the text that the statement was compiled from.
    params: { stmt: stmt }
    returns: { type: string, optional: true }
  expanded_sql:
    doc: Gives the statement's text with the value of each parameter written in, or null if that is too long.
    params: { stmt: stmt }
    returns: { type: mut char, optional: true, free_with: free }
  stmt_readonly:
    doc: Gives 0 if the statement may change the file.
    params: { stmt: stmt }
    returns: int
