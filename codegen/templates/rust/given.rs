//! The caller's values as C takes them. Each has the layout of its C type.

use crate::facts::INVALID_SIZE;
use crate::{Error, Handle, Result};
use std::ffi::{CStr, c_char, c_void};
use std::fmt::Display;
use std::ptr;

#[inline(always)]
pub fn handle<H: Handle, Raw>(handle: Option<&H>) -> *mut Raw {
    ptr::with_exposed_provenance_mut(handle.map_or(0, H::address))
}

#[inline(always)]
pub fn text(text: Option<&CStr>) -> *mut c_char {
    text.map_or(ptr::null_mut(), |text| text.as_ptr().cast_mut())
}

#[inline(always)]
pub fn reference<T, Raw>(value: Option<&T>) -> *mut Raw {
    value.map_or(ptr::null_mut(), |value| ptr::from_ref(value).cast_mut().cast())
}

#[inline(always)]
pub fn slice<T, Raw>(items: &[T]) -> *mut Raw {
    items.as_ptr().cast_mut().cast()
}

#[inline(always)]
pub fn slice_or_null<T, Raw>(items: &[T]) -> *mut Raw {
    if items.is_empty() { ptr::null_mut() } else { slice(items) }
}

/// The start and the length of each of `arrays`.
pub fn slices<T>(arrays: &[&[T]]) -> (Vec<*const c_void>, Vec<usize>) {
    arrays.iter().map(|array| (array.as_ptr().cast::<c_void>(), array.len())).unzip()
}

/// One of the arrays that share a count.
pub enum Array {
    Required(&'static str, usize),
    /// When empty it is null, so the count does not apply to it.
    Optional(&'static str, usize),
}

/// The length that `arrays` share.
#[inline(always)]
pub fn count<C: TryFrom<usize>, const N: usize>(function: &'static str, arrays: [Array; N]) -> Result<C> {
    let mut first = None;
    for array in arrays {
        match (array, first) {
            (Array::Optional(_, 0), _) => {}
            (Array::Required(name, len) | Array::Optional(name, len), None) => first = Some((name, len)),
            (Array::Required(name, len) | Array::Optional(name, len), Some(first)) => {
                if len != first.1 {
                    return Err(unequal(function, first, (name, len)));
                }
            }
        }
    }
    let (name, len) = first.unwrap_or_default();
    C::try_from(len).map_err(|_| too_long(function, name, len))
}

/// Holds each of the optional `arrays` that is not empty to the count that the caller gives.
#[inline(always)]
pub fn stated<C: Copy + Display + TryInto<usize>, const N: usize>(
    function: &'static str,
    name: &str,
    count: C,
    arrays: [(&str, usize); N],
) -> Result<()> {
    for (array, len) in arrays {
        if len != 0 && count.try_into().ok() != Some(len) {
            let message = format!("`{name}` is {count}, but `{array}` has {len} items");
            return Err(Error::new(INVALID_SIZE, function, message));
        }
    }
    Ok(())
}

#[cold]
fn unequal(function: &'static str, (one, count): (&str, usize), (other, len): (&str, usize)) -> Error {
    Error::new(
        INVALID_SIZE,
        function,
        format!("`{one}` and `{other}` share a count, but have {count} and {len} items"),
    )
}

#[cold]
fn too_long(function: &'static str, name: &str, len: usize) -> Error {
    Error::new(INVALID_SIZE, function, format!("`{name}` has {len} items, more than its count can hold"))
}
