//! C's outputs as the caller's values.

use crate::facts::INTERNAL;
use crate::{Error, Handle, Result};
use std::ffi::{CStr, c_char, c_void};
use std::mem::{self, ManuallyDrop};

pub trait Received: Sized {
    /// It has the layout of the C type, and may be all zeros.
    type Raw: Copy;

    #[inline]
    fn blank() -> Self::Raw {
        // SAFETY: a C value may be all zeros.
        unsafe { mem::zeroed() }
    }

    /// `None` for a null that the type cannot hold.
    ///
    /// # Safety
    /// The API wrote `raw`, with a reference for the caller if it is a handle.
    unsafe fn adopt(raw: Self::Raw) -> Option<Self>;

    /// As [`Self::adopt`], for a value that comes with no reference.
    #[inline]
    unsafe fn share(raw: Self::Raw) -> Option<Self> {
        // SAFETY: only handles have references, and they have their own way.
        unsafe { Self::adopt(raw) }
    }
}

/// [`Received::adopt`] or [`Received::share`].
pub type Take<T> = unsafe fn(<T as Received>::Raw) -> Option<T>;

macro_rules! as_it_is {
    ($($type:ty),*) => {$(
        impl crate::received::Received for $type {
            type Raw = Self;

            #[inline]
            unsafe fn adopt(raw: Self) -> Option<Self> {
                Some(raw)
            }
        }
    )*};
}

as_it_is!(u8, u16, u32, u64, usize, i8, i16, i32, i64, f32, f64, *mut c_void, *const c_void);

impl Received for bool {
    type Raw = u8;

    #[inline]
    unsafe fn adopt(raw: u8) -> Option<Self> {
        Some(raw != 0)
    }
}

impl<T: Received + Copy, const N: usize> Received for [T; N] {
    type Raw = Self;

    #[inline]
    unsafe fn adopt(raw: Self) -> Option<Self> {
        Some(raw)
    }
}

impl Received for String {
    type Raw = *const c_char;

    unsafe fn adopt(raw: Self::Raw) -> Option<Self> {
        // SAFETY: the API wrote null, or text that lasts at least until its next call.
        Some(if raw.is_null() {
            Self::new()
        } else {
            unsafe { CStr::from_ptr(raw) }.to_string_lossy().into_owned()
        })
    }
}

impl<H: Handle + Received> Received for Option<H> {
    type Raw = H::Raw;

    unsafe fn adopt(raw: H::Raw) -> Option<Self> {
        // SAFETY: the caller's promise is the same.
        Some(unsafe { H::adopt(raw) })
    }

    unsafe fn share(raw: H::Raw) -> Option<Self> {
        // SAFETY: the caller's promise is the same.
        Some(unsafe { H::share(raw) })
    }
}

impl<H: Handle + Received> Received for ManuallyDrop<H> {
    type Raw = H::Raw;

    unsafe fn adopt(raw: H::Raw) -> Option<Self> {
        // SAFETY: it is never dropped, so it needs no reference.
        unsafe { H::adopt(raw) }.map(Self::new)
    }
}

/// # Safety
/// As for `take`, here and below.
#[inline(always)]
pub unsafe fn one<T: Received>(function: &'static str, raw: T::Raw, take: Take<T>) -> Result<T> {
    // SAFETY: the caller's promise is the same.
    unsafe { take(raw) }.ok_or_else(|| Error::new(INTERNAL, function, "it succeeded, but gave a null handle"))
}

pub fn room<T: Received>(count: impl TryInto<usize>) -> Vec<T::Raw> {
    vec![T::blank(); count.try_into().unwrap_or(0)]
}

/// Places that the API has left null are passed over.
pub unsafe fn all<T: Received>(raw: Vec<T::Raw>, take: Take<T>) -> Vec<T> {
    // SAFETY: the caller's promise is the same.
    raw.into_iter().filter_map(|raw| unsafe { take(raw) }).collect()
}
