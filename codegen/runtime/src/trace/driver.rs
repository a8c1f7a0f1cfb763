//! How an adapter's calls of its driver get into the loader's trace.

use super::buffer::ThreadState;
use crate::handshake;
use std::ffi::{CStr, c_char, c_void};

/// What a loader passes to [`Handshake::set_trace_sink`](handshake::Handshake). New fields go at the end.
#[repr(C)]
pub struct Sink {
    size: usize,
    call: unsafe extern "C" fn(category: *const c_char, name: *const c_char, start: u64, end: u64),
}

static SINK: Sink = Sink { size: size_of::<Sink>(), call: record };

impl Sink {
    /// In a loader, the sink that leads to its trace file.
    pub fn own() -> *const c_void {
        (&raw const SINK).cast()
    }

    /// In an adapter, the sink that the loader has set.
    pub fn given() -> Option<&'static Self> {
        // SAFETY: a loader passes null or a static of its own, and is never unloaded.
        unsafe { handshake::trace_sink().cast::<Self>().as_ref() }
    }

    /// Reports a call that this thread has made, with its times by [`now`](super::now).
    pub fn report(&self, category: &'static CStr, name: &CStr, start: u64, end: u64) {
        // SAFETY: both are strings, and an adapter with a handshake is never unloaded.
        unsafe { (self.call)(category.as_ptr(), name.as_ptr(), start, end) }
    }
}

unsafe extern "C" fn record(category: *const c_char, name: *const c_char, start: u64, end: u64) {
    // SAFETY: `report` passes strings, of which the first is static.
    let (category, name) = unsafe { (CStr::from_ptr(category), CStr::from_ptr(name)) };
    let category = category.to_str().unwrap_or_default();
    ThreadState::get().driver_call(start..end.max(start), category, name.to_bytes());
}
