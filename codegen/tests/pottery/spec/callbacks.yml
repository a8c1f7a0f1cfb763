doc: Callbacks.

callbacks:
  visitor:
    doc: Sees a row, and stops the walk with anything but 0.
    params: { data: opaque, count: int, cells: { type: string, len: count } }
    returns: int
  watcher: { doc: Hears of each bell., params: { bell: { type: string, optional: true }, data: opaque } }
  mixed:
    doc: Gets the glaze, or why there is none.
    once: true
    params:
      status: { type: status, role: result }
      glaze: { type: glaze, owns: new, optional: true }
      message: { type: text, role: message }
      first: opaque
      second: opaque

structs:
  mix_info:
    doc: Says where the glaze goes.
    fields:
      on_thread: bool
      callback: mixed
      first: { type: opaque, data_of: callback }
      second: { type: opaque, data_of: callback }

functions:
  Walk:
    doc: Visits three rows, and gives how many it has visited.
    params: { visit: { type: visitor, during_call: true, optional: true }, data: { type: opaque, data_of: visit } }
    returns: int
  StudioWatch:
    doc: Replaces the watcher.
    params:
      studio: studio
      watch: { type: watcher, optional: true }
      data: { type: opaque, data_of: watch }
      done: { type: destructor, destroys: data }
  StudioRing: { doc: Calls the watcher., params: { studio: studio, bell: { type: string, optional: true } } }
  Mix: { doc: Makes a glaze later., params: { heat: int, info: mix_info }, returns: void }
  Poll: { doc: Ends the mix that has no thread., returns: void }
