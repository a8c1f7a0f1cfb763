//! The message of the adapter that failed.

use crate::facts::{self, PREFIX, SUCCESS};
use crate::{Code, Error, Handle, Result, error, library};
use std::ffi::{CStr, c_void};
use std::sync::OnceLock;
use std::{iter, mem, ptr};

/// The address of each adapter's own handle, which can be asked for the last error. The list only grows, and is read
/// without a lock, which a forked child could find held for good.
static ADAPTERS: Link = OnceLock::new();

type Link = OnceLock<Box<Kept>>;

struct Kept {
    address: usize,
    next: Link,
}

fn kept_adapters() -> impl Iterator<Item = usize> {
    iter::successors(ADAPTERS.get(), |kept| kept.next.get()).map(|kept| kept.address)
}

/// Keeps a reference to each adapter for good, since an adapter's objects end with its last one.
pub(crate) fn keep_adapters<H: Handle + Clone>(adapters: &[H]) {
    for adapter in adapters {
        let keep = || {
            let address = mem::ManuallyDrop::new(adapter.clone()).address();
            library::excuse_leak(address);
            Box::new(Kept { address, next: Link::new() })
        };
        let mut kept = ADAPTERS.get_or_init(keep);
        while kept.address != adapter.address() {
            kept = kept.next.get_or_init(keep);
        }
    }
}

/// # Safety
/// `subject` is null, or a live handle of an adapter's.
#[inline(always)]
pub(crate) unsafe fn check(code: Code, function: &'static str, subject: *mut c_void) -> Result<()> {
    // SAFETY: the caller's promise is the same.
    if code == SUCCESS { Ok(()) } else { Err(unsafe { failure(code, function, subject) }) }
}

#[cold]
#[inline(never)]
pub(crate) unsafe fn failure(code: Code, function: &'static str, subject: *mut c_void) -> Error {
    // SAFETY: the handles are alive, and each begins with a pointer to its adapter's table.
    let table = |handle: *mut c_void| unsafe { *handle.cast::<usize>() };
    let mut adapters = kept_adapters().map(ptr::with_exposed_provenance_mut);
    let adapter = adapters.find(|adapter| !subject.is_null() && table(*adapter) == table(subject));
    // SAFETY: the adapter is alive, and its text lasts until this thread's next failure.
    let text = adapter.map(|adapter| unsafe { facts::last_error(adapter) }).filter(|text| !text.is_null());
    // SAFETY: as above.
    let text = text.map(|text| unsafe { CStr::from_ptr(text) }.to_string_lossy()).unwrap_or_default();
    error::failed(code, function, Some(own_part(&text, function).to_owned()))
}

/// A message starts with the function that it is about, which is an earlier one if this one left none.
fn own_part<'a>(message: &'a str, function: &str) -> &'a str {
    match message.split_once(": ") {
        Some((about, rest)) if about == function => rest,
        Some((about, _)) if about.starts_with(PREFIX) && about.chars().all(char::is_alphanumeric) => "",
        _ => message,
    }
}
