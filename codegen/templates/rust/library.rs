//! The library that has the C functions, which is opened at the first call and never closed.

use crate::facts::{EXCUSE_LEAK, FILES, LIBRARY_VARIABLE, NOUN, UNINITIALIZED, UNSUPPORTED};
use crate::{Error, Result, sys};
use std::ffi::{OsStr, c_void};
use std::sync::OnceLock;

static OPENED: OnceLock<Opened> = OnceLock::new();

struct Opened {
    functions: sys::Functions,
    /// Only Tenon's loaders have it.
    excuse_leak: Option<extern "C" fn(usize)>,
}

/// Opens the library at `path`, in place of the one that the first call would find.
///
/// # Errors
/// If it cannot be opened, or one is open already.
///
/// # Safety
/// It is a library, or a loader, of this API.
pub unsafe fn open(path: impl AsRef<OsStr>) -> Result<()> {
    // SAFETY: the caller vouches for the library.
    let opened = unsafe { load(path.as_ref()) }?;
    OPENED.set(opened).map_err(|_| Error::new(UNINITIALIZED, "open", format!("a {NOUN} is open already")))
}

/// The C functions.
///
/// # Errors
/// If none is open, and none is found.
#[inline]
pub fn functions() -> Result<&'static sys::Functions> {
    OPENED.get().map_or_else(open_default, |opened| Ok(&opened.functions))
}

/// The error for a `function` that an older library does not have.
#[cold]
pub(crate) fn lacks(function: &'static str) -> Error {
    Error::new(UNSUPPORTED, function, "the library that is open does not have it")
}

/// # Safety
/// The library is open, as it is once there is a handle.
#[inline(always)]
pub(crate) unsafe fn opened() -> &'static sys::Functions {
    // SAFETY: the caller has a handle.
    unsafe { &OPENED.get().unwrap_unchecked().functions }
}

/// Tells the leak check that one reference to `handle` is kept on purpose. To release it at exit would end the
/// objects that other threads are still using.
pub(crate) fn excuse_leak(handle: usize) {
    if let Some(excuse) = OPENED.get().and_then(|opened| opened.excuse_leak) {
        excuse(handle);
    }
}

#[cold]
fn open_default() -> Result<&'static sys::Functions> {
    // SAFETY: a library of this name is taken for the right one, as it would be by the linker.
    let load = |name: &OsStr| unsafe { load(name) };
    let opened = match std::env::var_os(LIBRARY_VARIABLE) {
        Some(path) => load(&path)?,
        None => {
            let load_another = |error| FILES[1..].iter().find_map(|file| load(file.as_ref()).ok()).ok_or(error);
            load(FILES[0].as_ref()).or_else(load_another)?
        }
    };
    Ok(&OPENED.get_or_init(|| opened).functions)
}

unsafe fn load(path: &OsStr) -> Result<Opened> {
    // SAFETY: the caller vouches for the library.
    let library = unsafe { libloading::Library::new(path) }.map_err(|error| {
        let cause = std::error::Error::source(&error).map_or_else(|| error.to_string(), ToString::to_string);
        Error::new(UNINITIALIZED, "open", format!("{cause}; {LIBRARY_VARIABLE} can name the {NOUN}'s file"))
    })?;
    let library = Box::leak(Box::new(library));
    // SAFETY: each symbol is the API's function of that name, and the library stays open.
    unsafe {
        let functions =
            sys::Functions::load(|name| library.get::<*const c_void>(name).map_or(std::ptr::null(), |it| *it));
        let excuse_leak = EXCUSE_LEAK.and_then(|name| library.get(name).ok()).map(|it| *it);
        Ok(Opened { functions, excuse_leak })
    }
}
