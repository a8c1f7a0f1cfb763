doc: Callbacks through which a program follows and steers a connection. None of them may use that connection.

enums:
  change:
    doc: What happened to a row.
    type: int
    style: defines
    c_prefix: SQLITE_
    typedef: false
    values:
      DELETE: { value: 9, doc: It was removed. }
      INSERT: { value: 18, doc: It was added. }
      UPDATE: { value: 23, doc: It was changed. }

callbacks:
  busy_callback:
    doc: Answers 0 to give up on a lock, and anything else to try again.
    typedef: false
    params:
      data: { type: opaque, optional: true }
      tries: { type: int, doc: How often it has been called for this lock before. }
    returns: int
  veto_callback:
    doc: Answers 0 to let the work go on, and anything else to stop it.
    typedef: false
    params:
      data: { type: opaque, optional: true }
    returns: int
  update_callback:
    doc: Hears of one row.
    typedef: false
    params:
      data: { type: opaque, optional: true }
      change: change
      schema: string
      table: string
      row: int64

functions:
  busy_handler:
    doc: Sets what is called when another connection holds a lock. Null removes it.
    params:
      db: db
      callback: { type: busy_callback, optional: true }
      data: { type: opaque, optional: true, data_of: callback }
  progress_handler:
    doc: Sets what is called now and then while a statement runs, and can interrupt it. Null removes it.
    params:
      db: db
      period: { type: int, doc: About how many of the statement's instructions lie between two calls. }
      callback: { type: veto_callback, optional: true }
      data: { type: opaque, optional: true, data_of: callback }
    returns: void
  commit_hook:
    doc: Sets what is called before each commit, and can turn it into a rollback. It gives the data of the hook before.
    params:
      db: db
      callback: { type: veto_callback, optional: true }
      data: { type: opaque, optional: true, data_of: callback }
    returns: { type: opaque, optional: true }
  update_hook:
    doc: Sets what is called for each row that changes in a table with row ids. It gives the data of the hook before.
    params:
      db: db
      callback: { type: update_callback, optional: true }
      data: { type: opaque, optional: true, data_of: callback }
    returns: { type: opaque, optional: true }
