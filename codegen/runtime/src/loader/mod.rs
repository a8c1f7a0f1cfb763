//! What every API's loader does: find adapters and layers, work out their tables, and route calls through them.
//!
//! The generated `dispatch` package holds an API's [`Description`], its [`Router`] and its entry points.

mod adapter;
mod catalog;
mod direct;
pub mod discover;
mod exports;
mod guard;
mod layer;
mod layout;
mod listing;
mod router;
mod routes;
mod session;
mod slot;
mod tables;

pub use crate::library::{Library, is_global, loaded_libraries, own_path};
pub use adapter::Adapter;
pub use catalog::{Catalog, enabled_layers};
pub use guard::guard;
pub use layer::{Layer, LayerInterface};
pub use layout::{Description, Layout, TableLayout};
pub use router::{Refusal, Router};
pub use session::Session;
pub use slot::{Index, Nullable, Slot};

/// The first of `len` handles, or null if there is none.
///
/// # Safety
/// `handles` must be null or point to `len` handles.
#[inline(always)]
pub unsafe fn first<H>(handles: *const *mut H, len: usize) -> *mut H {
    // SAFETY: the caller's promise.
    if handles.is_null() || len == 0 { std::ptr::null_mut() } else { unsafe { handles.read() } }
}
