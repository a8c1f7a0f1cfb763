doc: What was added after the first lock.

functions:
  BackendCount:
    doc: Counts the backend's stores.
    params: { hBackend: backend, pCount: { type: u32, dir: out, doc: Receives how many there are. } }
  BackendFlush:
    doc: Writes every store out.
    params: { hBackend: backend }
