//! The loader, which is opened at the first call and never closed.

use crate::facts::{LIBRARY, LIBRARY_VARIABLE, UNINITIALIZED};
use crate::{Error, Result, sys};
use std::ffi::{OsStr, c_void};
use std::sync::OnceLock;

static FUNCTIONS: OnceLock<sys::Functions> = OnceLock::new();

/// Opens the loader at `path`, in place of the one that the first call would find.
///
/// # Errors
/// If it cannot be opened, or one is open already.
///
/// # Safety
/// It is a loader of this API.
pub unsafe fn open(path: impl AsRef<OsStr>) -> Result<()> {
    // SAFETY: the caller vouches for the library.
    let functions = unsafe { load(path.as_ref()) }?;
    FUNCTIONS.set(functions).map_err(|_| Error::new(UNINITIALIZED, "open", "a loader is open already"))
}

/// The loader's C functions.
///
/// # Errors
/// If none is open, and none is found.
#[inline]
pub fn functions() -> Result<&'static sys::Functions> {
    FUNCTIONS.get().map_or_else(open_default, Ok)
}

/// # Safety
/// The loader is open, as it is once there is a handle.
#[inline(always)]
pub(crate) unsafe fn opened() -> &'static sys::Functions {
    // SAFETY: the caller has a handle.
    unsafe { FUNCTIONS.get().unwrap_unchecked() }
}

#[cold]
fn open_default() -> Result<&'static sys::Functions> {
    // SAFETY: a library of this name is taken for the loader, as it would be by the linker.
    let load = |name: &OsStr| unsafe { load(name) };
    let functions = match std::env::var_os(LIBRARY_VARIABLE) {
        Some(path) => load(&path)?,
        None => {
            load(format!("{LIBRARY}.0").as_ref()).or_else(|error| load(LIBRARY.as_ref()).or(Err(error)))?
        }
    };
    Ok(FUNCTIONS.get_or_init(|| functions))
}

unsafe fn load(path: &OsStr) -> Result<sys::Functions> {
    // SAFETY: the caller vouches for the library.
    let library = unsafe { libloading::Library::new(path) }.map_err(|error| {
        let cause = std::error::Error::source(&error).map_or_else(|| error.to_string(), ToString::to_string);
        Error::new(UNINITIALIZED, "open", format!("{cause}; {LIBRARY_VARIABLE} can name the loader's file"))
    })?;
    let library = Box::leak(Box::new(library));
    // SAFETY: each symbol is the API's function of that name, and the library stays open.
    Ok(unsafe {
        sys::Functions::load(|name| library.get::<*const c_void>(name).map_or(std::ptr::null(), |it| *it))
    })
}
