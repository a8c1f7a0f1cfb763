//! The loader, which is opened at the first call and never closed.

use crate::facts::{EXCUSE_LEAK, LIBRARY, LIBRARY_VARIABLE, UNINITIALIZED};
use crate::{Error, Result, sys};
use std::ffi::{OsStr, c_void};
use std::sync::OnceLock;

static LOADER: OnceLock<Loader> = OnceLock::new();

struct Loader {
    functions: sys::Functions,
    /// Only Tenon's loaders have it.
    excuse_leak: Option<extern "C" fn(usize)>,
}

/// Opens the loader at `path`, in place of the one that the first call would find.
///
/// # Errors
/// If it cannot be opened, or one is open already.
///
/// # Safety
/// It is a loader of this API.
pub unsafe fn open(path: impl AsRef<OsStr>) -> Result<()> {
    // SAFETY: the caller vouches for the library.
    let loader = unsafe { load(path.as_ref()) }?;
    LOADER.set(loader).map_err(|_| Error::new(UNINITIALIZED, "open", "a loader is open already"))
}

/// The loader's C functions.
///
/// # Errors
/// If none is open, and none is found.
#[inline]
pub fn functions() -> Result<&'static sys::Functions> {
    LOADER.get().map_or_else(open_default, |loader| Ok(&loader.functions))
}

/// # Safety
/// The loader is open, as it is once there is a handle.
#[inline(always)]
pub(crate) unsafe fn opened() -> &'static sys::Functions {
    // SAFETY: the caller has a handle.
    unsafe { &LOADER.get().unwrap_unchecked().functions }
}

/// Tells the leak check that one reference to `handle` is kept on purpose. To release it at exit would end the
/// objects that other threads are still using.
pub(crate) fn excuse_leak(handle: usize) {
    if let Some(excuse) = LOADER.get().and_then(|loader| loader.excuse_leak) {
        excuse(handle);
    }
}

#[cold]
fn open_default() -> Result<&'static sys::Functions> {
    // SAFETY: a library of this name is taken for the loader, as it would be by the linker.
    let load = |name: &OsStr| unsafe { load(name) };
    let loader = match std::env::var_os(LIBRARY_VARIABLE) {
        Some(path) => load(&path)?,
        None => {
            load(format!("{LIBRARY}.0").as_ref()).or_else(|error| load(LIBRARY.as_ref()).or(Err(error)))?
        }
    };
    Ok(&LOADER.get_or_init(|| loader).functions)
}

unsafe fn load(path: &OsStr) -> Result<Loader> {
    // SAFETY: the caller vouches for the library.
    let library = unsafe { libloading::Library::new(path) }.map_err(|error| {
        let cause = std::error::Error::source(&error).map_or_else(|| error.to_string(), ToString::to_string);
        Error::new(UNINITIALIZED, "open", format!("{cause}; {LIBRARY_VARIABLE} can name the loader's file"))
    })?;
    let library = Box::leak(Box::new(library));
    // SAFETY: each symbol is the loader's function of that name, and the library stays open.
    unsafe {
        let functions =
            sys::Functions::load(|name| library.get::<*const c_void>(name).map_or(std::ptr::null(), |it| *it));
        Ok(Loader { functions, excuse_leak: library.get(EXCUSE_LEAK).ok().map(|it| *it) })
    }
}
