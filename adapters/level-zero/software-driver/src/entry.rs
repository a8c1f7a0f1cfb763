//! The C boundary: makes an entry point of a Rust function.

use crate::Result;
use crate::report::{complain, require};
use parking_lot::Mutex;
use std::any::type_name;
use std::collections::BTreeMap;
use std::ffi::{CStr, c_char, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{cell::Cell, mem, slice};
use ze_sys::*;

/// How often each entry point was called.
pub static CALLS: Mutex<BTreeMap<&str, u64>> = Mutex::new(BTreeMap::new());

thread_local! {
    /// The entry point that this thread is in, for complaints.
    pub static CURRENT: Cell<&'static str> = const { Cell::new("the device") };
}

/// A parameter that is made from the C type `C`.
pub trait FromC<C>: Sized {
    /// # Safety
    /// `raw` is what the specification asks for.
    unsafe fn from_c(raw: C) -> Result<Self>;
}

impl<T> FromC<T> for T {
    unsafe fn from_c(raw: T) -> Result<T> {
        Ok(raw)
    }
}

fn null<T>() -> Result<T> {
    Err(complain(ZE_RESULT_ERROR_INVALID_NULL_POINTER, format_args!("a required pointer is null")))
}

impl<T> FromC<*const T> for &T {
    unsafe fn from_c(raw: *const T) -> Result<Self> {
        // SAFETY: the caller's promise.
        unsafe { raw.as_ref() }.map_or_else(null, Ok)
    }
}

impl<T> FromC<*mut T> for &mut T {
    unsafe fn from_c(raw: *mut T) -> Result<Self> {
        // SAFETY: the caller's promise.
        unsafe { raw.as_mut() }.map_or_else(null, Ok)
    }
}

impl<T> FromC<*mut T> for Option<&mut T> {
    unsafe fn from_c(raw: *mut T) -> Result<Self> {
        // SAFETY: the caller's promise.
        Ok(unsafe { raw.as_mut() })
    }
}

impl FromC<*const c_char> for &CStr {
    unsafe fn from_c(raw: *const c_char) -> Result<Self> {
        // SAFETY: the caller's promise.
        if raw.is_null() { null() } else { Ok(unsafe { CStr::from_ptr(raw) }) }
    }
}

/// A function that can fill a table slot of the type `Slot`.
pub trait Entry<Parameters, Slot> {
    fn entry(self) -> Slot;
}

macro_rules! entries {
    () => {};
    ($P:ident $C:ident $($Ps:ident $Cs:ident)*) => {
        entries!(@ $P $C $($Ps $Cs)*);
        entries!($($Ps $Cs)*);
    };
    (@ $($P:ident $C:ident)*) => {
        impl<F: Fn($($P),*) -> Result + Copy, $($P: FromC<$C>, $C),*>
            Entry<($($P,)*), unsafe extern "C" fn($($C),*) -> ze_result_t> for F
        {
            fn entry(self) -> unsafe extern "C" fn($($C),*) -> ze_result_t {
                unsafe extern "C" fn shim<F: Fn($($P),*) -> Result + Copy, $($P: FromC<$C>, $C),*>(
                    $($C: $C),*
                ) -> ze_result_t {
                    const { assert!(size_of::<F>() == 0) };
                    // SAFETY: `F` has no bytes and is `Copy`, and `entry` was given one. The arguments
                    // are the application's to get right.
                    enter(type_name::<F>(), || unsafe { mem::zeroed::<F>()($($P::from_c($C)?),*) })
                }
                shim::<F, $($P, $C),*>
            }
        }
    };
}
entries!(P1 C1 P2 C2 P3 C3 P4 C4 P5 C5 P6 C6 P7 C7 P8 C8 P9 C9 P10 C10 P11 C11 P12 C12);

fn enter(path: &'static str, body: impl FnOnce() -> Result) -> ze_result_t {
    let name = path.rsplit_once(':').map_or(path, |(_, name)| name);
    *CALLS.lock().entry(name).or_default() += 1;
    CURRENT.set(name);
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(result) => result.err().unwrap_or(ZE_RESULT_SUCCESS),
        Err(_) => complain(ZE_RESULT_ERROR_UNKNOWN, format_args!("the driver panicked")),
    }
}

/// # Safety
/// `items` is null or points to `count` values that outlive the call.
pub unsafe fn array<'a, T>(items: *const T, count: usize) -> Result<&'a [T]> {
    match (items.is_null(), count) {
        (_, 0) => Ok(&[]),
        (true, _) => null(),
        // SAFETY: the caller's promise.
        (false, _) => Ok(unsafe { slice::from_raw_parts(items, count) }),
    }
}

/// Answers the count-then-items protocol.
///
/// # Safety
/// `out` is null or has room for `count` values.
pub unsafe fn enumerate<T: Copy>(items: &[T], count: &mut u32, out: *mut T) -> Result {
    if *count == 0 || out.is_null() {
        *count = items.len() as u32;
    } else {
        *count = (*count).min(items.len() as u32);
        // SAFETY: the caller's promise.
        unsafe { out.copy_from(items.as_ptr(), *count as usize) };
    }
    Ok(())
}

/// Answers the size-then-bytes protocol.
///
/// # Safety
/// `out` is null or has room for `size` bytes.
pub unsafe fn give_bytes(bytes: &[u8], size: &mut usize, out: *mut u8) -> Result {
    if !out.is_null() {
        require!(*size >= bytes.len(), INVALID_SIZE, "{} bytes do not fit in {size}", bytes.len());
        // SAFETY: the caller's promise, and the check above.
        unsafe { out.copy_from(bytes.as_ptr(), bytes.len()) };
    }
    *size = bytes.len();
    Ok(())
}

/// The structure of type `stype` in a chain.
///
/// # Safety
/// `next` starts a valid chain, and `T` is the structure that `stype` names.
pub unsafe fn chained<T>(mut next: *const c_void, stype: ze_structure_type_t) -> Option<*mut T> {
    // SAFETY: each structure in a chain begins as the base does.
    while let Some(base) = unsafe { next.cast::<ze_base_desc_t>().as_ref() } {
        if base.stype == stype {
            return Some(next.cast_mut().cast());
        }
        next = base.pNext;
    }
    None
}

pub fn expect_type(found: ze_structure_type_t, expected: ze_structure_type_t) -> Result {
    require!(found == expected, INVALID_ARGUMENT, "stype is {found:#x}, not {expected:#x}");
    Ok(())
}

/// `text` in a fixed array, with a NUL after it.
pub fn fixed<const N: usize>(text: &CStr) -> [c_char; N] {
    std::array::from_fn(|index| text.to_bytes().get(index).map_or(0, |&byte| byte as c_char))
}
