doc: Stores, which keep a value under each key.

constants:
  MAX_VALUE_SIZE: { value: 1048576, doc: The most bytes that one value may have. }

handles:
  store: { doc: A set of keys and their values. Any thread may use it., keeps: [backend] }

enums:
  store_info:
    doc: What can be asked of a store.
    values:
      KEY_COUNT: { value: 0, type: usize, doc: How many keys have a value. }
      REFERENCE_COUNT: { value: 1, type: u32, role: reference_count, doc: References that callers hold. }

flags:
  store_flags:
    doc: How a store behaves.
    values:
      WRITE_ONCE: { bit: 0, doc: A key's value cannot be replaced. }

structs:
  store_desc:
    doc: What kind of store to make.
    fields:
      flags: store_flags
      maxKeys: { type: usize, doc: The most keys that it may hold; 0 for no limit. }

functions:
  StoreCreate:
    doc: Makes an empty store.
    params:
      hBackend: backend
      pDesc: { type: ref store_desc, optional: true }
      phStore: { type: store, dir: out, owns: new }
  StoreRetain:
    doc: Adds a reference to a store.
    params: { hStore: { type: store, owns: retain } }
  StoreRelease:
    doc: Gives back a reference. The last one closes the store.
    params: { hStore: { type: store, owns: release } }
  StoreGetInfo:
    doc: Answers one query about a store.
    params: { hStore: store, info: store_info }
    with: [query]
  StorePut:
    doc: Keeps a copy of a value under a key.
    params:
      hStore: store
      pKey: string
      size: { type: usize, doc: Bytes in the value. }
      pValue: { type: bytes, len: size }
    rules:
      INVALID_SIZE: size > MAX_VALUE_SIZE
    errors:
      EXISTS: The store is write-once, and has this key.
      FULL: The key is new, and the store has as many as it may.
  StoreGet:
    doc: Copies out the value of a key, or as much of it as fits.
    params:
      hStore: store
      pKey: string
      capacity: { type: usize, doc: Bytes of room at `pValue`; 0 to ask only for the size. }
      pValue: { type: u8, dir: out, optional: true, len: capacity }
      pSize: { type: usize, dir: out, optional: true, total_of: pValue, doc: Receives the size of the whole value. }
    errors:
      NOT_FOUND: The key has no value.
