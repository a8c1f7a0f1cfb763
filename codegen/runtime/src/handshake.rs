//! What a Tenon adapter tells a Tenon loader, beyond the API's own table getters.
//!
//! The adapter exports one function, `<prefix>TenonHandshake`, of type [`Entry`]. It works without it being called.

use std::ffi::{CString, c_char, c_void};
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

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
    /// Whether an address lies in memory that a caller has freed, and that the adapter has kept for later.
    pub keeps_freed: extern "C" fn(address: usize) -> bool,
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
            keeps_freed,
        }
    }

    /// The handshake that an adapter's [`Entry`] has given, with defaults for the fields that it lacks.
    ///
    /// # Safety
    /// `given` must be null, or stay valid for as many bytes as it says.
    #[cfg(feature = "loader")]
    pub(crate) unsafe fn read(given: *const Self) -> Result<Option<&'static Self>, String> {
        if given.is_null() {
            return Ok(None);
        }
        // SAFETY: every version starts with these two.
        let (size, version) = unsafe { ((*given).size as usize, (*given).version) };
        if version != VERSION {
            return Err(format!("its handshake has version {version}, not {VERSION}"));
        }
        if size < std::mem::offset_of!(Self, keeps_freed) {
            return Err(format!("its handshake has only {size} bytes"));
        }
        if size >= size_of::<Self>() {
            // SAFETY: the caller's promise.
            return Ok(Some(unsafe { &*given }));
        }
        let mut whole = Box::<Self>::new_uninit();
        // SAFETY: the fields before the last are copied, and the last is set.
        unsafe {
            whole.as_mut_ptr().cast::<u8>().copy_from(given.cast(), std::mem::offset_of!(Self, keeps_freed));
            (&raw mut (*whole.as_mut_ptr()).keeps_freed).write(keeps_nothing);
            Ok(Some(Box::leak(whole.assume_init())))
        }
    }
}

/// Every distinct reason so far, the current one last: a loader may still hold an earlier one.
static ABSENCE: Mutex<Vec<CString>> = Mutex::new(Vec::new());
static TRACE_SINK: AtomicPtr<c_void> = AtomicPtr::new(ptr::null_mut());
static KEEPS_FREED: OnceLock<fn(usize) -> bool> = OnceLock::new();

/// Says how to tell that an address lies in freed memory which this adapter has kept. Validation then knows
/// that nothing else can have been put there. An adapter keeps the test that it first gives.
pub fn set_keeps_freed(test: fn(usize) -> bool) {
    KEEPS_FREED.get_or_init(|| test);
}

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

extern "C" fn keeps_freed(address: usize) -> bool {
    KEEPS_FREED.get().is_some_and(|test| std::panic::catch_unwind(|| test(address)).unwrap_or(false))
}

#[cfg(feature = "loader")]
extern "C" fn keeps_nothing(_: usize) -> bool {
    false
}
