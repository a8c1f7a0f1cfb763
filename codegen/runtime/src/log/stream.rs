//! Output through C's streams: our lines keep their place among the program's own, and the C
//! library flushes them after the last exit handler has run.

use super::fork;
use super::settings::Target;
use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, IntoRawFd};
use std::path::Path;
use std::ptr::NonNull;

unsafe extern "C" {
    static mut stdout: *mut libc::FILE;
    static mut stderr: *mut libc::FILE;
    /// The bytes that wait in a stream's buffer.
    fn __fpending(stream: *mut libc::FILE) -> usize;
    fn flockfile(stream: *mut libc::FILE);
    fn funlockfile(stream: *mut libc::FILE);
    fn fwrite_unlocked(items: *const u8, size: usize, count: usize, stream: *mut libc::FILE) -> usize;
}

/// With the C library's own size, half of the text log's time goes to system calls. Whole lines end within a
/// page, which costs the kernel more for each write, so the writes are few.
const BUFFER: usize = 256 << 10;

pub struct Stream(Destination);

enum Destination {
    Stdout,
    Stderr,
    File { stream: NonNull<libc::FILE>, _buffer: Box<[libc::c_char]> },
}

// SAFETY: the C library locks a stream for each call on it.
unsafe impl Send for Stream {}
// SAFETY: as for `Send`.
unsafe impl Sync for Stream {}

impl Stream {
    pub const STDERR: Self = Self(Destination::Stderr);

    pub fn open(target: &Target) -> Result<Self, String> {
        let opened = match target {
            Target::Stdout => Ok(Self(Destination::Stdout)),
            Target::Stderr => Ok(Self::STDERR),
            Target::File(path) => Self::of_file(path, true),
            Target::EndOf(path) => Self::of_file(path, false),
        };
        let opened = opened.map_err(|error| format!("cannot write {target}: {error}"))?;
        if opened.is_buffered() {
            // SAFETY: it stays open until it is dropped.
            unsafe { fork::watch(opened.raw()) };
        }
        Ok(opened)
    }

    /// Every logger appends, and holds a shared lock. So one that `starts_afresh` can tell that another, in any
    /// process, is using the file, and then leaves its lines alone.
    fn of_file(path: &Path, starts_afresh: bool) -> io::Result<Self> {
        let file = File::options().append(true).create(true).open(path)?;
        if file.metadata()?.is_file() {
            if starts_afresh && !matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
                file.set_len(0)?;
            }
            // Without the lock, as on a file system that has none, the log still works.
            let _ = file.try_lock_shared();
        }
        // SAFETY: the descriptor is open, and passes to the stream below.
        let stream = NonNull::new(unsafe { libc::fdopen(file.as_raw_fd(), c"a".as_ptr()) });
        let stream = stream.ok_or_else(io::Error::last_os_error)?;
        let _ = file.into_raw_fd();
        let mut buffer = vec![0; BUFFER].into_boxed_slice();
        // SAFETY: nothing has been written yet, and the buffer is kept until the stream is closed.
        unsafe { libc::setvbuf(stream.as_ptr(), buffer.as_mut_ptr(), libc::_IOFBF, BUFFER) };
        Ok(Self(Destination::File { stream, _buffer: buffer }))
    }

    #[inline]
    pub fn is_file(&self) -> bool {
        matches!(self.0, Destination::File { .. })
    }

    fn is_buffered(&self) -> bool {
        !matches!(self.0, Destination::Stderr)
    }

    #[inline]
    pub fn write(&self, lines: &[u8]) -> io::Result<()> {
        // SAFETY: the stream is open, and is unlocked below.
        unsafe { flockfile(self.raw()) };
        let result = self.write_locked(lines);
        // SAFETY: this thread has locked it.
        unsafe { funlockfile(self.raw()) };
        result
    }

    #[inline]
    fn write_locked(&self, lines: &[u8]) -> io::Result<()> {
        // A file is handed whole lines, so that those of several writers do not cut into each other.
        // SAFETY: the stream is open.
        if self.is_file() && unsafe { __fpending(self.raw()) } + lines.len() >= BUFFER {
            self.flush()?;
        }
        // SAFETY: the stream is open and locked, and the bytes are readable.
        let written = unsafe { fwrite_unlocked(lines.as_ptr(), 1, lines.len(), self.raw()) };
        if written == lines.len() { Ok(()) } else { Err(io::Error::last_os_error()) }
    }

    pub fn flush(&self) -> io::Result<()> {
        // SAFETY: the stream is open.
        if unsafe { libc::fflush(self.raw()) } == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
    }

    #[inline]
    fn raw(&self) -> *mut libc::FILE {
        match self.0 {
            // SAFETY: the C library sets the standard streams before any of our code runs.
            Destination::Stdout => unsafe { stdout },
            // SAFETY: as above.
            Destination::Stderr => unsafe { stderr },
            Destination::File { stream, .. } => stream.as_ptr(),
        }
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        if self.is_buffered() {
            fork::unwatch(self.raw());
        }
        if let Destination::File { stream, .. } = self.0 {
            // SAFETY: this is the stream's only owner.
            unsafe { libc::fclose(stream.as_ptr()) };
        }
    }
}
