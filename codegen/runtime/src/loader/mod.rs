//! What every API's loader does: find adapters, work out their tables, and route calls to them.
//!
//! The generated `dispatch` package holds an API's [`Description`], its [`Router`] and its entry points.

mod adapter;
pub mod discover;
mod exports;
mod layout;
mod library;
mod router;
mod routes;
mod session;
mod slot;
mod tables;

pub use adapter::Adapter;
pub use layout::{Description, Layout, TableLayout};
pub use library::{Library, is_global, loaded_libraries, own_path};
pub use router::{Refusal, Router};
pub use session::Session;
pub use slot::{Index, Nullable, Slot};

use crate::{fault, last_error};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Runs a function that the loader implements. A panic becomes `failure` and the thread's last error.
pub fn guard<R>(failure: R, function: impl FnOnce() -> R) -> R {
    catch_unwind(AssertUnwindSafe(function)).unwrap_or_else(|payload| {
        last_error::set(format_args!("the loader panicked: {}", fault::panic_message(&*payload)), 0);
        failure
    })
}

/// The first of `len` handles, or null if there is none.
///
/// # Safety
/// `handles` must be null or point to `len` handles.
#[inline(always)]
pub unsafe fn first<H>(handles: *const *mut H, len: usize) -> *mut H {
    // SAFETY: the caller's promise.
    if handles.is_null() || len == 0 { std::ptr::null_mut() } else { unsafe { handles.read() } }
}
