//! The loader's end of the sink through which adapters report their drivers' calls.

pub use crate::sink::Sink;

use super::thread::ThreadState;
use std::ffi::{CStr, c_char, c_void};

static SINK: Sink = Sink { size: size_of::<Sink>(), call: record };

impl Sink {
    /// In a loader, the sink that leads to its trace file.
    pub fn own() -> *const c_void {
        (&raw const SINK).cast()
    }
}

unsafe extern "C" fn record(category: *const c_char, name: *const c_char, start: u64, end: u64) {
    // SAFETY: `report` passes strings, of which the first is static.
    let (category, name) = unsafe { (CStr::from_ptr(category), CStr::from_ptr(name)) };
    let category = category.to_str().unwrap_or_default();
    ThreadState::get().driver_call(start..end.max(start), category, name.to_bytes());
}
