//! What a Tenon adapter tells a Tenon loader, beyond the API's own table getters.
//!
//! The adapter exports one function, `<prefix>TenonHandshake`, of type [`Entry`]. It works without it being called.

use std::ffi::{CString, c_char, c_void};
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};
use std::sync::{Mutex, PoisonError};

pub type Entry = unsafe extern "C" fn() -> *const Handshake;

/// Changes only if a field changes its meaning. New fields go at the end, and `size` tells of them.
pub const VERSION: u32 = 1;

#[repr(C)]
pub struct Handshake {
    /// The size of this struct, as the adapter was built.
    pub size: u32,
    pub version: u32,
    /// A fingerprint of the frozen tables that the adapter was built for.
    pub layout: u64,
    /// What the first word of each of the adapter's handles points to.
    pub table: *const c_void,
    /// The function with this id, or null if the adapter was built before it existed.
    pub find: extern "C" fn(id: u32) -> *const c_void,
    /// Why the adapter has found no device, or null. The text stays valid while the library is loaded.
    pub absence: extern "C" fn() -> *const c_char,
    /// Tells the adapter where its driver's trace events go. Null turns that off.
    pub set_trace_sink: unsafe extern "C" fn(sink: *const c_void),
}

// SAFETY: it is constant, and so is the table.
unsafe impl Sync for Handshake {}

impl Handshake {
    pub const fn new(layout: u64, table: *const c_void, find: extern "C" fn(u32) -> *const c_void) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            version: VERSION,
            layout,
            table,
            find,
            absence,
            set_trace_sink,
        }
    }
}

/// Every distinct reason so far, the current one last: a loader may still hold an earlier one.
static ABSENCE: Mutex<Vec<CString>> = Mutex::new(Vec::new());
static TRACE_SINK: AtomicPtr<c_void> = AtomicPtr::new(ptr::null_mut());

/// Says why this adapter has no device, such as a missing driver.
pub fn set_absence(reason: &str) {
    let reason = CString::new(reason.replace('\0', "")).unwrap_or_default();
    let mut reasons = ABSENCE.lock().unwrap_or_else(PoisonError::into_inner);
    let known = reasons.iter().position(|known| *known == reason).map(|index| reasons.remove(index));
    reasons.push(known.unwrap_or(reason));
}

/// The sink that the loader has set, or null.
pub fn trace_sink() -> *const c_void {
    TRACE_SINK.load(Ordering::Acquire)
}

extern "C" fn absence() -> *const c_char {
    let reasons = ABSENCE.lock().unwrap_or_else(PoisonError::into_inner);
    reasons.last().map_or(ptr::null(), |reason| reason.as_ptr())
}

unsafe extern "C" fn set_trace_sink(sink: *const c_void) {
    TRACE_SINK.store(sink.cast_mut(), Ordering::Release);
}
