//! Keeps a child of `fork` from writing the lines that wait in its copy of a stream's buffer.
//!
//! The parent flushes its logs before a fork. The child discards what other threads have added since, which the
//! parent will write itself.

use crate::fork::Lock;
use std::ptr::with_exposed_provenance_mut;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

unsafe extern "C" {
    /// Empties a stream's buffer without writing it.
    fn __fpurge(stream: *mut libc::FILE);
}

/// The address of each buffered stream, once for each log that writes to it.
static STREAMS: Lock<Vec<usize>> = Lock::new(Vec::new());

/// # Safety
/// `stream` must stay open until [`unwatch`].
pub unsafe fn watch(stream: *mut libc::FILE) {
    static HAS_HANDLERS: AtomicBool = AtomicBool::new(false);
    STREAMS.write().push(stream.expose_provenance());
    // After the first use of the lock, whose own handler must run before ours in the child.
    if !HAS_HANDLERS.swap(true, Relaxed) {
        // SAFETY: the C library drops the handlers if this library is unloaded.
        unsafe { libc::pthread_atfork(Some(before_fork), None, Some(in_child)) };
    }
}

pub fn unwatch(stream: *mut libc::FILE) {
    let mut streams = STREAMS.write();
    if let Some(place) = streams.iter().position(|&address| address == stream.addr()) {
        streams.swap_remove(place);
    }
}

extern "C" fn before_fork() {
    for &address in STREAMS.read().iter() {
        // SAFETY: a stream in the list is open. One that fails is reported when it is next written to.
        unsafe { libc::fflush(with_exposed_provenance_mut(address)) };
    }
}

extern "C" fn in_child() {
    for &address in STREAMS.read().iter() {
        // SAFETY: a stream in the list is open, and the child has no other thread.
        unsafe { __fpurge(with_exposed_provenance_mut(address)) };
    }
}
