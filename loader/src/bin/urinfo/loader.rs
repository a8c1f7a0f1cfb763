//! The loader that was installed with this command.

use anyhow::{Context, Result, anyhow, ensure};
use std::ffi::{CStr, c_char, c_void};
use std::ptr::{null, null_mut};
use tenon_runtime::loader::Library;
use ur_sys::{Functions, ur_adapter_handle_t, ur_device_init_flags_t, ur_result_t};

type Visit = unsafe extern "C" fn(*mut c_void, &[*const c_char; 4]);
type ListAdapters = unsafe extern "C" fn(ur_adapter_handle_t, Visit, *mut c_void);

pub struct Loader {
    pub api: Functions,
    list_adapters: ListAdapters,
    _library: Library,
}

/// An adapter's library, as the loader describes it. What it lacks is empty.
pub struct Source {
    pub name: String,
    pub path: String,
    /// Only one that is loaded has a layout.
    pub layout: String,
    pub absence: String,
}

impl Loader {
    pub fn start() -> Result<Self> {
        let command = std::env::current_exe()?;
        // As it is installed, or as cargo builds it.
        let [installed, built] =
            ["../lib/libur_loader.so.0", "libur_loader.so"].map(|it| command.with_file_name(it));
        let path = if built.exists() { built } else { installed };
        // SAFETY: it is our own library, so its symbols have these types.
        unsafe {
            let library =
                Library::open(&path, false).map_err(|cause| anyhow!("cannot load the loader: {cause}"))?;
            let list_adapters = library.symbol(c"urTenonListAdapters");
            let list_adapters =
                list_adapters.with_context(|| format!("{} is not Tenon's", path.display()))?;
            let api = Functions::load(|name| library.symbol(name).unwrap_or(null()));
            let result = (api.urLoaderInit)(ur_device_init_flags_t::empty(), null_mut());
            ensure!(result == ur_result_t::SUCCESS, "urLoaderInit fails with {result:?}");
            Ok(Self { api, list_adapters, _library: library })
        }
    }

    /// The library that `adapter` came from; for a null one, each that was loaded or skipped.
    ///
    /// # Safety
    /// `adapter` must be null or live.
    pub unsafe fn sources(&self, adapter: ur_adapter_handle_t) -> Vec<Source> {
        unsafe extern "C" fn note(sources: *mut c_void, facts: &[*const c_char; 4]) {
            // SAFETY: the facts are strings, and `sources` is the vector below.
            unsafe {
                let [name, path, layout, absence] =
                    facts.map(|fact| CStr::from_ptr(fact).to_string_lossy().into());
                (*sources.cast::<Vec<Source>>()).push(Source { name, path, layout, absence });
            }
        }
        let mut sources = Vec::new();
        // SAFETY: the caller's promise, and `note` is given what it expects.
        unsafe { (self.list_adapters)(adapter, note, (&raw mut sources).cast()) };
        sources
    }
}

impl Drop for Loader {
    fn drop(&mut self) {
        // SAFETY: no other call is in progress.
        unsafe { (self.api.urLoaderTearDown)() };
    }
}
