//! How an adapter's calls of its driver get into the loader's trace.

use crate::handshake;
use std::ffi::{CStr, c_char};

/// What a loader passes to [`Handshake::set_trace_sink`](handshake::Handshake). New fields go at the end.
#[repr(C)]
pub struct Sink {
    pub(crate) size: usize,
    pub(crate) call: unsafe extern "C" fn(category: *const c_char, name: *const c_char, start: u64, end: u64),
}

impl Sink {
    /// In an adapter, the sink that the loader has set.
    pub fn given() -> Option<&'static Self> {
        // SAFETY: a loader passes null or a static of its own, and is never unloaded.
        unsafe { handshake::trace_sink().cast::<Self>().as_ref() }
    }

    /// Reports a call that this thread has made, with its times by [`now`](crate::clock::now).
    pub fn report(&self, category: &'static CStr, name: &CStr, start: u64, end: u64) {
        // SAFETY: both are strings, and an adapter with a handshake is never unloaded.
        unsafe { (self.call)(category.as_ptr(), name.as_ptr(), start, end) }
    }
}
