doc: What every part of the API uses.

enums:
  result:
    doc: How a call went.
    values:
      SUCCESS: { value: 0, doc: It did what was asked. }
      ERROR_INTERNAL: { value: 1, doc: The adapter has a fault of its own. }
      ERROR_UNSUPPORTED: { value: 2, doc: The adapter lacks this function or query. }
      ERROR_INVALID_HANDLE: { value: 3, doc: "A handle is null, or of another kind." }
      ERROR_NULL_POINTER: { value: 4, doc: A pointer that is needed is null. }
      ERROR_INVALID_VALUE: { value: 5, doc: An enumerator or a flag is unknown. }
      ERROR_INVALID_SIZE: { value: 6, doc: A size is too small or too large. }
      ERROR_NOT_FOUND: { value: 7, doc: The store has no such key. }
      ERROR_EXISTS: { value: 8, doc: The key has a value that may not be replaced. }
      ERROR_FULL: { value: 9, doc: The store has no room for another key. }

groups:
  query:
    doc: Where a query's answer goes. Ask once for its size and again for its value, or once for both.
    params:
      size: { type: usize, doc: Bytes of room at `pAnswer`; 0 to ask only for the size. }
      pAnswer: { type: bytes, dir: out, optional: true, len: size, typed_by: info, doc: Receives the answer. }
      pSize: { type: usize, dir: out, optional: true, total_of: pAnswer, doc: Receives the answer's size in bytes. }
    errors:
      INVALID_SIZE: The answer does not fit.
