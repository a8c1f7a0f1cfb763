doc: Collations and SQL functions that the program defines.

structs:
  context_struct: { opaque: true, c_name: sqlite3_context, doc: What a context points to. }
  value_struct: { opaque: true, c_name: sqlite3_value, doc: What a value points to. }

handles:
  context: { type: mut context_struct, typedef: false, doc: One call of an SQL function. It ends when the callback returns. }
  value: { type: mut value_struct, typedef: false, doc: An argument of an SQL function. It ends when the callback returns. }

enums:
  encoding:
    doc: How text is given to a callback.
    type: int
    style: defines
    c_prefix: SQLITE_
    typedef: false
    values:
      UTF8: { value: 1, doc: In UTF-8. }
      UTF16LE: { value: 2, doc: "In UTF-16, with the low byte first." }
      UTF16BE: { value: 3, doc: "In UTF-16, with the high byte first." }
      UTF16: { value: 4, doc: "In UTF-16, in this machine's byte order." }
      UTF16_ALIGNED: { value: 8, doc: "As `UTF16`, at an even address. It is only for collations." }

constants:
  DETERMINISTIC: { value: 0x800, doc: "Of an SQL function: the same arguments always give the same result." }
  DIRECTONLY: { value: 0x80000, doc: "Of an SQL function: views, triggers and the rest of the schema may not call it." }
  INNOCUOUS: { value: 0x200000, doc: "Of an SQL function: it is harmless, whoever calls it." }

callbacks:
  compare_callback:
    doc: Answers below 0 if the left text comes first, above 0 if the right one does, and 0 if they are equal.
    typedef: false
    params:
      data: { type: opaque, optional: true }
      left_length: int
      left: { type: bytes, len: left_length }
      right_length: int
      right: { type: bytes, len: right_length }
    returns: int
  call_callback:
    doc: Gets the arguments of an SQL function, for one row.
    typedef: false
    params:
      context: context
      count: int
      arguments: { type: value, len: count, const: false }
  final_callback:
    doc: Gives the result of an aggregate, after its last row.
    typedef: false
    params: { context: context }

functions:
  create_collation_v2:
    doc: Defines an order of text for `COLLATE`. A null callback removes it.
    name: create_collation
    params:
      db: db
      name: string
      encoding: encoding
      data: { type: opaque, optional: true, data_of: compare }
      compare: { type: compare_callback, optional: true }
      destructor: { type: destructor_type, optional: true, destroys: data, doc: It is not called if this call fails. }
  create_function_v2:
    doc: Defines an SQL function. A plain one has `call`, and an aggregate has `step` and `finish`. With none it is removed.
    name: create_function
    safety: The callbacks keep no context or value past their return, and neither close the connection nor end their statement.
    params:
      db: db
      name: string
      count: { type: int, doc: "How many arguments it takes, or -1 for any number." }
      traits: { type: int, doc: "An encoding, to which `SQLITE_DETERMINISTIC` and its like may be added." }
      data: { type: opaque, optional: true, doc: What `sqlite3_user_data` gives. }
      call: { type: call_callback, optional: true }
      step: { type: call_callback, optional: true }
      finish: { type: final_callback, optional: true }
      destructor: { type: destructor_type, optional: true, destroys: data }
    rules:
      MISUSE: [count < 0 - 1, (step == null) != (finish == null), call != null and finish != null]
  user_data:
    doc: Gives the data that the function was defined with.
    params: { context: context }
    returns: { type: opaque, optional: true }

  value_type:
    doc: Gives an argument's type.
    name: datatype
    params: { value: value }
    returns: datatype
  value_int64:
    doc: Reads an argument as an integer.
    params: { value: value }
    returns: int64
  value_double:
    doc: Reads an argument as a floating-point number.
    params: { value: value }
    returns: f64
  value_text:
    doc: Reads an argument as text, or gives null for an SQL null.
    params: { value: value }
    returns: { type: string, optional: true, len_from: value_bytes, c_type: ref c_uchar }
  value_blob:
    doc: Reads an argument as bytes, or gives null if it has none.
    params: { value: value }
    returns: { type: bytes, optional: true, len_from: value_bytes }
  value_bytes:
    doc: Counts the bytes of an argument's blob, or of its text in UTF-8 without the NUL.
    params: { value: value }
    returns: int

  result_int64:
    doc: Makes an integer the function's result.
    params: { context: context, value: int64 }
    returns: void
  result_double:
    doc: Makes a floating-point number the function's result.
    params: { context: context, value: f64 }
    returns: void
  result_text:
    doc: Makes text in UTF-8 the function's result.
    params:
      context: context
      text: { type: char, len: length }
      length: { type: int, doc: "In C, a negative length says that a NUL ends the text." }
      destructor: { type: destructor_type, optional: true, destroys: text }
    returns: void
  result_error:
    doc: Makes the statement fail with this message.
    params:
      context: context
      message: { type: char, len: length }
      length: { type: int, doc: "In C, a negative length says that a NUL ends the text." }
    returns: void
