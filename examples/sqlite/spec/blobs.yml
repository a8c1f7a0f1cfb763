doc: Reading and writing part of a large value where it lies.

structs:
  blob_struct: { opaque: true, c_name: sqlite3_blob, doc: What a blob points to. }

handles:
  blob:
    doc: The bytes in one column of one row. Its size cannot change.
    type: mut blob_struct
    typedef: false
    keeps: [db]
    threads: movable

groups:
  range:
    doc: The part of a blob that is read or written.
    params: { length: int, offset: int }
    rules:
      ERROR: [length < 0, offset < 0]
    errors:
      ABORT: The row has changed since the blob was opened.

functions:
  blob_open:
    doc: Opens the value in a row's column.
    name: open_blob
    params:
      db: db
      schema: { type: string, doc: "`main`, `temp`, or the name of an attached database." }
      table: string
      column: string
      row: int64
      writable: { type: int, doc: With 0 it can only be read. }
      blob: { type: blob, dir: out, owns: new, null_on_failure: true }
  blob_close:
    doc: Ends a blob, which cannot fail. Outside a transaction it commits what was written, and the number is the code of that.
    params:
      blob: { type: blob, owns: release, optional: true }
    returns: int
  blob_bytes:
    doc: Gives the blob's size.
    params: { blob: blob }
    returns: int
  blob_read:
    doc: Reads bytes, which must all lie inside the blob.
    params:
      blob: blob
      data: { type: bytes, dir: out, len: length }
    with: [range]
  blob_write:
    doc: Overwrites bytes, which must all lie inside the blob.
    params:
      blob: blob
      data: { type: bytes, len: length }
    with: [range]
    errors:
      READONLY: The blob was not opened to be written.
