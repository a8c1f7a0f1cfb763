doc: The codes that tell the cause of a failure. A connection gives them only when it is asked to.

enums:
  result:
    extend: true
    values:
      OK_LOAD_PERMANENTLY: { value: 0x0100, doc: An extension asks never to be unloaded. }
      OK_SYMLINK: { value: 0x0200, doc: A path led through a symbolic link. }
      ERROR_MISSING_COLLSEQ: { value: 0x0101, doc: The statement names a collation that does not exist. }
      ERROR_RETRY: { value: 0x0201, doc: Preparing the statement is to be tried again. }
      ERROR_SNAPSHOT: { value: 0x0301, doc: A checkpoint has overwritten the snapshot. }
      ABORT_ROLLBACK: { value: 0x0204, doc: The transaction that the statement ran in was rolled back. }
      BUSY_RECOVERY: { value: 0x0105, doc: Another process is mending the write-ahead log. }
      BUSY_SNAPSHOT: { value: 0x0205, doc: Another connection has written since this one began to read. }
      BUSY_TIMEOUT: { value: 0x0305, doc: The wait for a file lock ran out. }
      LOCKED_SHAREDCACHE: { value: 0x0106, doc: A connection that shares the cache is using the table. }
      LOCKED_VTAB: { value: 0x0206, doc: A virtual table is in use elsewhere. }
      READONLY_RECOVERY: { value: 0x0108, doc: "The write-ahead log needs mending, which takes write access." }
      READONLY_CANTLOCK: { value: 0x0208, doc: The shared-memory file cannot be locked for reading. }
      READONLY_ROLLBACK: { value: 0x0308, doc: "A journal needs rolling back, which takes write access." }
      READONLY_DBMOVED: { value: 0x0408, doc: The file has moved since it was opened. }
      READONLY_CANTINIT: { value: 0x0508, doc: The shared-memory file cannot be set up. }
      READONLY_DIRECTORY: { value: 0x0608, doc: The journal cannot be made in the database's folder. }
      IOERR_READ: { value: 0x010a, doc: A read failed. }
      IOERR_SHORT_READ: { value: 0x020a, doc: A read gave too few bytes. }
      IOERR_WRITE: { value: 0x030a, doc: A write failed. }
      IOERR_FSYNC: { value: 0x040a, doc: A file could not be flushed. }
      IOERR_DIR_FSYNC: { value: 0x050a, doc: A folder could not be flushed. }
      IOERR_TRUNCATE: { value: 0x060a, doc: A file could not be shortened. }
      IOERR_FSTAT: { value: 0x070a, doc: A file's size or state could not be read. }
      IOERR_UNLOCK: { value: 0x080a, doc: A lock could not be given up. }
      IOERR_RDLOCK: { value: 0x090a, doc: A read lock could not be taken. }
      IOERR_DELETE: { value: 0x0a0a, doc: A file could not be removed. }
      IOERR_BLOCKED: { value: 0x0b0a, doc: No function gives this any more. }
      IOERR_NOMEM: { value: 0x0c0a, doc: Memory ran out during a file operation. }
      IOERR_ACCESS: { value: 0x0d0a, doc: Access to a file could not be tested. }
      IOERR_CHECKRESERVEDLOCK: { value: 0x0e0a, doc: Other connections' locks could not be tested. }
      IOERR_LOCK: { value: 0x0f0a, doc: A lock could not be taken. }
      IOERR_CLOSE: { value: 0x100a, doc: A file could not be closed. }
      IOERR_DIR_CLOSE: { value: 0x110a, doc: No function gives this any more. }
      IOERR_SHMOPEN: { value: 0x120a, doc: The shared-memory file could not be opened. }
      IOERR_SHMSIZE: { value: 0x130a, doc: The shared-memory file could not grow. }
      IOERR_SHMLOCK: { value: 0x140a, doc: No function gives this any more. }
      IOERR_SHMMAP: { value: 0x150a, doc: The shared-memory file could not be mapped. }
      IOERR_SEEK: { value: 0x160a, doc: A seek failed. }
      IOERR_DELETE_NOENT: { value: 0x170a, doc: The file to remove is not there. }
      IOERR_MMAP: { value: 0x180a, doc: The database could not be mapped or unmapped. }
      IOERR_GETTEMPPATH: { value: 0x190a, doc: There is no folder for temporary files. }
      IOERR_CONVPATH: { value: 0x1a0a, doc: Cygwin could not convert a path. }
      IOERR_VNODE: { value: 0x1b0a, doc: Kept for extensions. }
      IOERR_AUTH: { value: 0x1c0a, doc: Kept for extensions. }
      IOERR_BEGIN_ATOMIC: { value: 0x1d0a, doc: An atomic batch of writes could not start. }
      IOERR_COMMIT_ATOMIC: { value: 0x1e0a, doc: An atomic batch of writes could not be committed. }
      IOERR_ROLLBACK_ATOMIC: { value: 0x1f0a, doc: An atomic batch of writes could not be undone. }
      IOERR_DATA: { value: 0x200a, doc: A page has the wrong checksum. }
      IOERR_CORRUPTFS: { value: 0x210a, doc: The file system seems to be damaged. }
      CORRUPT_VTAB: { value: 0x010b, doc: A virtual table's data is damaged. }
      CORRUPT_SEQUENCE: { value: 0x020b, doc: The table `sqlite_sequence` has the wrong shape. }
      CORRUPT_INDEX: { value: 0x030b, doc: An index lacks an entry. }
      CANTOPEN_NOTEMPDIR: { value: 0x010e, doc: No function gives this any more. }
      CANTOPEN_ISDIR: { value: 0x020e, doc: The path names a folder. }
      CANTOPEN_FULLPATH: { value: 0x030e, doc: The path could not be made absolute. }
      CANTOPEN_CONVPATH: { value: 0x040e, doc: Cygwin could not convert the path. }
      CANTOPEN_DIRTYWAL: { value: 0x050e, doc: No function gives this. }
      CANTOPEN_SYMLINK: { value: 0x060e, doc: "The path has a symbolic link, which `NOFOLLOW` forbids." }
      CONSTRAINT_CHECK: { value: 0x0113, doc: A `CHECK` does not hold. }
      CONSTRAINT_COMMITHOOK: { value: 0x0213, doc: The commit hook refused. }
      CONSTRAINT_FOREIGNKEY: { value: 0x0313, doc: A foreign key would point to nothing. }
      CONSTRAINT_FUNCTION: { value: 0x0413, doc: An SQL function refused. }
      CONSTRAINT_NOTNULL: { value: 0x0513, doc: A column may not be null. }
      CONSTRAINT_PRIMARYKEY: { value: 0x0613, doc: The primary key is taken. }
      CONSTRAINT_TRIGGER: { value: 0x0713, doc: A trigger called `RAISE`. }
      CONSTRAINT_UNIQUE: { value: 0x0813, doc: A unique value is taken. }
      CONSTRAINT_VTAB: { value: 0x0913, doc: A virtual table refused. }
      CONSTRAINT_ROWID: { value: 0x0a13, doc: The row id is taken. }
      CONSTRAINT_PINNED: { value: 0x0b13, doc: A trigger tried to delete the row that is being updated. }
      CONSTRAINT_DATATYPE: { value: 0x0c13, doc: A strict table's column cannot hold the value. }
      AUTH_USER: { value: 0x0117, doc: The user who is logged in may not do this. }
      NOTICE_RECOVER_WAL: { value: 0x011b, doc: A write-ahead log was mended. }
      NOTICE_RECOVER_ROLLBACK: { value: 0x021b, doc: A journal was rolled back. }
      WARNING_AUTOINDEX: { value: 0x011c, doc: A query had to build an index of its own. }
