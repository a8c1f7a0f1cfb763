//! Output through C's streams: our lines keep their place among the program's own, and the C
//! library flushes them after the last exit handler has run.

use super::settings::Target;
use std::fs::OpenOptions;
use std::os::fd::{AsRawFd, IntoRawFd};
use std::os::unix::fs::OpenOptionsExt;
use std::ptr::NonNull;

unsafe extern "C" {
    static mut stdout: *mut libc::FILE;
    static mut stderr: *mut libc::FILE;
}

/// With the C library's own size, half of the text log's time goes to system calls.
const BUFFER: usize = 64 << 10;

pub struct Stream(Kind);

enum Kind {
    Stdout,
    Stderr,
    File { stream: NonNull<libc::FILE>, _buffer: Box<[libc::c_char]> },
}

// SAFETY: the C library locks a stream for each call on it.
unsafe impl Send for Stream {}

impl Stream {
    pub const STDERR: Self = Self(Kind::Stderr);

    pub fn open(target: &Target) -> Result<Self, String> {
        let path = match target {
            Target::Stdout => return Ok(Self(Kind::Stdout)),
            Target::Stderr => return Ok(Self::STDERR),
            Target::File(path) => path,
        };
        let failure = |error| format!("cannot write {}: {error}", path.display());
        // Appending keeps two loggers that name one file from overwriting each other.
        let file = OpenOptions::new()
            .write(true)
            .create(true)
            .truncate(true)
            .custom_flags(libc::O_APPEND)
            .open(path);
        let file = file.map_err(failure)?;
        // SAFETY: the descriptor is open, and passes to the stream below.
        let stream = NonNull::new(unsafe { libc::fdopen(file.as_raw_fd(), c"a".as_ptr()) });
        let stream = stream.ok_or_else(|| failure(std::io::Error::last_os_error()))?;
        let _ = file.into_raw_fd();
        let mut buffer = vec![0; BUFFER].into_boxed_slice();
        // SAFETY: nothing has been written yet, and the buffer is kept until the stream is closed.
        unsafe { libc::setvbuf(stream.as_ptr(), buffer.as_mut_ptr(), libc::_IOFBF, BUFFER) };
        Ok(Self(Kind::File { stream, _buffer: buffer }))
    }

    pub fn write(&self, bytes: &[u8]) {
        // SAFETY: the stream is open, and the bytes are readable.
        unsafe { libc::fwrite(bytes.as_ptr().cast(), 1, bytes.len(), self.raw()) };
    }

    pub fn flush(&self) {
        // SAFETY: the stream is open.
        unsafe { libc::fflush(self.raw()) };
    }

    fn raw(&self) -> *mut libc::FILE {
        match self.0 {
            // SAFETY: the C library sets the standard streams before any of our code runs.
            Kind::Stdout => unsafe { stdout },
            // SAFETY: as above.
            Kind::Stderr => unsafe { stderr },
            Kind::File { stream, .. } => stream.as_ptr(),
        }
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        if let Kind::File { stream, .. } = self.0 {
            // SAFETY: this is the stream's only owner.
            unsafe { libc::fclose(stream.as_ptr()) };
        }
    }
}
