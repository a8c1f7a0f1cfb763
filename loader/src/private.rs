//! Exports for `urinfo` and the translating library. They ship with this one, so nothing here is frozen.

use crate::oneapi::IS_TRANSLATED;
use crate::skipped::SKIPPED;
use std::ffi::{CString, c_char, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::atomic::Ordering;
use tenon_runtime::loader::{Adapter, guard};
use ur_dispatch::ROUTER;
use ur_sys::ur_adapter_handle_t;

/// Receives an adapter's name, its path, its layout if it is loaded, and why it has no device, if that is
/// known. What it lacks is empty.
type Visit = unsafe extern "C" fn(data: *mut c_void, facts: &[*const c_char; 4]);

/// Describes the library that `owner` came from; with a null handle, each that was loaded or skipped.
#[unsafe(no_mangle)]
unsafe extern "C" fn urTenonListAdapters(owner: ur_adapter_handle_t, visit: Visit, data: *mut c_void) {
    let tell = |name: &str, path: Option<&Path>, layout: &str, reason: &[u8]| {
        let path = path.map_or(&[][..], |path| path.as_os_str().as_bytes());
        let facts =
            [name.as_bytes(), path, layout.as_bytes(), reason].map(|it| CString::new(it).unwrap_or_default());
        // SAFETY: the caller's function gets the caller's data.
        unsafe { visit(data, &facts.each_ref().map(|fact| fact.as_ptr())) };
    };
    let loaded = |adapter: &Adapter| {
        let reason = adapter.absence().unwrap_or_default().to_bytes();
        tell(adapter.name(), Some(adapter.library().path()), &adapter.layout_names(), reason);
    };
    guard((), || {
        if !owner.is_null() {
            // SAFETY: the handle is live.
            if let Ok(adapter) = unsafe { ROUTER.adapter_of(owner) } {
                loaded(adapter);
            }
            return;
        }
        for adapter in ROUTER.adapters().unwrap_or_default().iter() {
            loaded(adapter);
        }
        for skipped in SKIPPED.read().clone() {
            tell(&skipped.name, skipped.path.as_deref(), "", skipped.reason.as_bytes());
        }
    });
}

/// Says that an older release's calls are translated before they arrive here.
#[unsafe(no_mangle)]
extern "C" fn urTenonExpectTranslation() {
    IS_TRANSLATED.store(true, Ordering::Release);
}
