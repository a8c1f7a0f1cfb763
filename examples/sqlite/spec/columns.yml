doc: The columns of a statement's current row. The first has the number 0, and each is converted to the type that is asked for.

enums:
  datatype:
    doc: The type that a value has.
    type: int
    style: defines
    c_prefix: SQLITE_
    typedef: false
    values:
      INTEGER: { value: 1, doc: A signed integer of 64 bits. }
      FLOAT: { value: 2, doc: A floating-point number of 64 bits. }
      TEXT: { value: 3, doc: Text. }
      BLOB: { value: 4, doc: Bytes. }
      "NULL": { value: 5, doc: No value. }

functions:
  column_count:
    doc: Counts the columns of the statement's rows. It is 0 for a statement that gives none.
    params: { stmt: stmt }
    returns: int
  column_name:
    doc: Gives a column's name, or null if there is no such column.
    params: { stmt: stmt, column: int }
    returns: { type: string, optional: true }
  column_decltype:
    doc: Gives the type that a column has in its `CREATE TABLE`, or null if it is an expression.
    params: { stmt: stmt, column: int }
    returns: { type: string, optional: true }
  column_type:
    doc: Gives the type of a column's value. Ask before reading the value as another type.
    params: { stmt: stmt, column: int }
    returns: datatype

  column_int:
    doc: Reads the low 32 bits of a column's integer.
    params: { stmt: stmt, column: int }
    returns: int
  column_int64:
    doc: Reads a column as an integer.
    params: { stmt: stmt, column: int }
    returns: int64
  column_double:
    doc: Reads a column as a floating-point number.
    params: { stmt: stmt, column: int }
    returns: f64
  column_text:
    doc: Reads a column as text, or gives null for an SQL null. In C the text lasts until the next step or conversion.
    params: { stmt: stmt, column: int }
    returns: { type: string, optional: true, len_from: column_bytes, c_type: ref c_uchar }
  column_blob:
    doc: Reads a column as bytes, or gives null if it has none. In C they last until the next step or conversion.
    params: { stmt: stmt, column: int }
    returns: { type: bytes, optional: true, len_from: column_bytes }
  column_bytes:
    doc: Counts the bytes of a column's blob, or of its text in UTF-8 without the NUL.
    params: { stmt: stmt, column: int }
    returns: int
