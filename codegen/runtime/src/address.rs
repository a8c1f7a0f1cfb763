//! Pointers that an adapter may keep, but may follow only in `unsafe` code.

use std::ffi::c_void;
use std::{fmt, ptr};

/// Memory that may be a device's, or that is used after the call returns.
///
/// Safe code cannot make one up: each comes from a caller, who vouches for it, or from [`Self::new`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Address(*mut c_void);

// SAFETY: an address is only a number until unsafe code follows it.
unsafe impl Send for Address {}
// SAFETY: as for `Send`.
unsafe impl Sync for Address {}

impl Address {
    pub const NULL: Self = Self(ptr::null_mut());

    /// # Safety
    /// `pointer` must be valid for what the function that receives the address is documented to do.
    pub const unsafe fn new<T>(pointer: *const T) -> Self {
        Self(pointer.cast_mut().cast())
    }

    /// A device's address, from the integer by which its driver knows it.
    ///
    /// # Safety
    /// As for [`Self::new`].
    pub const unsafe fn from_usize(address: usize) -> Self {
        Self(ptr::with_exposed_provenance_mut(address))
    }

    /// # Safety
    /// The result must lie in the same allocation.
    pub const unsafe fn add(self, bytes: usize) -> Self {
        Self(self.0.wrapping_byte_add(bytes))
    }

    pub const fn as_ptr<T>(self) -> *mut T {
        self.0.cast()
    }

    pub fn to_usize(self) -> usize {
        self.0.expose_provenance()
    }

    pub const fn is_null(self) -> bool {
        self.0.is_null()
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Pointer::fmt(&self.0, formatter)
    }
}

/// A caller's pointer that is only passed on, such as a callback's user data.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Opaque(pub *mut c_void);

// SAFETY: nothing on this side follows it.
unsafe impl Send for Opaque {}
// SAFETY: as for `Send`.
unsafe impl Sync for Opaque {}
