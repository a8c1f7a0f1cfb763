doc: The values of a statement's parameters, such as `?` and `:name`. The first has the number 1.

groups:
  parameter:
    doc: The parameter to set.
    params: { stmt: stmt, index: int }
    rules:
      RANGE: index < 1
    errors:
      MISUSE: The statement has been stepped, and not reset since.

functions:
  bind_null:
    doc: Sets a parameter to null.
    with: [parameter]
  bind_int:
    doc: Sets a parameter to an integer of 32 bits.
    params: { parameter: group, value: int }
  bind_int64:
    doc: Sets a parameter to an integer.
    params: { parameter: group, value: int64 }
  bind_double:
    doc: Sets a parameter to a floating-point number.
    params: { parameter: group, value: f64 }
  bind_text:
    doc: Sets a parameter to text in UTF-8.
    params:
      parameter: group
      text: { type: char, len: length }
      length: { type: int, doc: "In C, a negative length says that a NUL ends the text." }
      destructor: { type: destructor_type, optional: true, destroys: text }
  bind_blob:
    doc: Sets a parameter to bytes.
    params:
      parameter: group
      blob: { type: bytes, len: length }
      length: int
      destructor: { type: destructor_type, optional: true, destroys: blob }
  bind_zeroblob:
    doc: Sets a parameter to this many zero bytes, as room for `sqlite3_blob_write`.
    params: { parameter: group, length: int }
  clear_bindings:
    doc: Sets every parameter to null.
    params: { stmt: stmt }

  bind_parameter_count:
    doc: Gives the highest number that a parameter has.
    params: { stmt: stmt }
    returns: int
  bind_parameter_index:
    doc: Gives the number of the parameter with this name, its first sign included, or 0 if there is none.
    params: { stmt: stmt, name: string }
    returns: int
  bind_parameter_name:
    doc: Gives a parameter's name, or null for a plain `?` or a number that no parameter has.
    params: { stmt: stmt, index: int }
    returns: { type: string, optional: true }
