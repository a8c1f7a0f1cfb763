//! Calls into the driver, typed by cudarc's declarations.
//!
//! cudarc's own wrappers panic on a missing symbol, and return an enum that lacks a newer driver's codes.
//! So [`cu!`] takes only the signature from them, and gives a [`Failure`](super::Failure) in both cases.

use super::sys::CUresult;
use libloading::Library;
use std::ffi::c_void;
use std::sync::{LazyLock, OnceLock};

/// The name without a version belongs to the toolkit, where it may be a stub that only links.
const LIBRARY_NAME: &str = "libcuda.so.1";

static LIBRARY: LazyLock<Result<Library, String>> = LazyLock::new(|| {
    // SAFETY: the driver's initialisers are sound to run, and it is never unloaded.
    unsafe { Library::new(LIBRARY_NAME) }.map_err(|error| {
        let cause = std::error::Error::source(&error).map_or_else(|| error.to_string(), ToString::to_string);
        format!("the NVIDIA driver cannot be loaded: {cause}")
    })
});

/// Opens the driver, or says why not.
pub fn load() -> Result<(), String> {
    LIBRARY.as_ref().map(drop).map_err(Clone::clone)
}

/// A function of the driver's, looked up when it is first used.
pub struct Symbol {
    name: &'static str,
    address: OnceLock<Option<super::Handle<c_void>>>,
}

impl Symbol {
    pub const fn new(name: &'static str) -> Self {
        Self { name, address: OnceLock::new() }
    }

    #[inline]
    pub fn address(&self) -> Option<*mut c_void> {
        // SAFETY: the symbol is read as a plain address.
        let find = || unsafe { Some(super::Handle(*LIBRARY.as_ref().ok()?.get(self.name).ok()?)) };
        self.address.get_or_init(find).map(|address| address.0)
    }

    /// # Safety
    /// The argument must be cudarc's wrapper of this very symbol.
    #[inline]
    pub unsafe fn typed_like<W: Wrapper>(&self, _: W) -> Option<W::Wrapped> {
        // SAFETY: `Wrapped` is a pointer to a function of the symbol's type.
        self.address().map(|address| unsafe { std::mem::transmute_copy(&address) })
    }
}

/// The type of one of cudarc's functions.
pub trait Wrapper {
    /// The driver's function behind it, with the result as a plain number.
    type Wrapped;
}

macro_rules! wrappers {
    ($($first:ident $($rest:ident)*)?) => {
        impl<$($first, $($rest),*)?> Wrapper for unsafe fn($($first, $($rest),*)?) -> CUresult {
            type Wrapped = unsafe extern "C" fn($($first, $($rest),*)?) -> u32;
        }
        $(wrappers!($($rest)*);)?
    };
}

wrappers!(A B C D E F G H I J K);

macro_rules! inferred {
    ($argument:expr) => {
        _
    };
}

/// Calls a function of the driver's, and gives a `Status<()>`. It is as unsafe as the call.
///
/// The call neither fails for another thread's capture nor spoils it: see [`Relaxed`](super::Relaxed).
macro_rules! cu {
    ($name:ident($($argument:expr),* $(,)?)) => {{
        let _relaxed = $crate::driver::Relaxed::enter();
        $crate::driver::cu_direct!($name($($argument),*))
    }};
}

/// As [`cu!`], less its two further calls, for what every command does and no capture forbids.
macro_rules! cu_direct {
    ($name:ident($($argument:expr),* $(,)?)) => {{
        use $crate::driver::{Failure, symbol, sys};
        static SYMBOL: symbol::Symbol = symbol::Symbol::new(stringify!($name));
        let wrapper: unsafe fn($(symbol::inferred!($argument)),*) -> _ = sys::$name;
        match SYMBOL.typed_like(wrapper) {
            Some(function) => Failure::check(stringify!($name), function($($argument),*)),
            None => Err(Failure::missing(stringify!($name))),
        }
    }};
}

/// As [`cu!`], for a function whose first parameter is its output. That one is left out, and returned.
macro_rules! cu_get {
    ($name:ident($($argument:expr),* $(,)?)) => {{
        let mut output = std::mem::MaybeUninit::zeroed();
        $crate::driver::cu!($name(output.as_mut_ptr(), $($argument),*)).map(|()| output.assume_init())
    }};
}

/// Whether the driver is new enough to have a function.
macro_rules! has_symbol {
    ($name:ident) => {{
        let _ = $crate::driver::sys::$name;
        $crate::driver::symbol::Symbol::new(stringify!($name)).address().is_some()
    }};
}

pub(crate) use {cu, cu_direct, cu_get, has_symbol, inferred};
