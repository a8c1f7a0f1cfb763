//! The caller's values as C takes them. Each has the layout of its C type.

use crate::facts::INVALID_SIZE;
use crate::{Error, Handle, Result, received};
use std::ffi::{CStr, c_char, c_void};
use std::fmt::Display;
use std::mem::{self, MaybeUninit};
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

#[inline(always)]
pub fn updated<T, Raw>(value: Option<&mut T>) -> *mut Raw {
    value.map_or(ptr::null_mut(), |value| ptr::from_mut(value).cast())
}

#[inline(always)]
pub fn updated_items<T, Raw>(items: &mut [T], is_optional: bool) -> *mut Raw {
    if is_optional && items.is_empty() { ptr::null_mut() } else { items.as_mut_ptr().cast() }
}

/// Some APIs take a length of 0 to mean that the text ends with a NUL, so an empty one does.
#[inline(always)]
pub fn sized_text(text: &str) -> *mut c_char {
    if text.is_empty() { c"".as_ptr().cast_mut() } else { slice(text.as_bytes()) }
}

/// The start and the length of each of `texts`.
pub fn sized_texts(texts: &[&str]) -> (Vec<*mut c_char>, Vec<usize>) {
    texts.iter().map(|text| (sized_text(text), text.len())).unzip()
}

/// The start of each of `texts`, and then a null. An optional array that is empty stays so.
pub fn texts(texts: &[&CStr], is_optional: bool) -> Vec<*const c_char> {
    let mut starts: Vec<_> = texts.iter().map(|text| text.as_ptr()).collect();
    if !(is_optional && starts.is_empty()) {
        starts.push(ptr::null());
    }
    starts
}

/// `text` in an array that has room for its NUL too.
pub fn chars<const N: usize>(function: &'static str, name: &str, text: &str) -> Result<[c_char; N]> {
    if text.len() >= N {
        let message = format!("`{name}` has {} bytes, but there is room for {}", text.len(), N - 1);
        return Err(Error::new(INVALID_SIZE, function, message));
    }
    if text.contains('\0') {
        return Err(Error::new(INVALID_SIZE, function, format!("`{name}` has a NUL, which would cut it short")));
    }
    let mut chars = [0; N];
    for (char, byte) in chars.iter_mut().zip(text.bytes()) {
        *char = c_char::from_ne_bytes([byte]);
    }
    Ok(chars)
}

/// `items`, which are numbers or handles, and then a zero. An optional list that is empty stays so.
pub fn until_zero<T>(
    function: &'static str,
    name: &str,
    items: &[T],
    stride: usize,
    is_optional: bool,
) -> Result<Vec<MaybeUninit<T>>> {
    let refuse = |fault: &str| Err(Error::new(INVALID_SIZE, function, format!("`{name}` {fault}")));
    // SAFETY: the items are numbers or pointers.
    if items.iter().step_by(stride).any(|item| unsafe { received::is_zero(item) }) {
        return refuse("has a zero that would end it early; the one at its end is added for you");
    }
    if !items.len().is_multiple_of(stride) {
        return refuse(&format!("has {} items, but they come in groups of {stride}", items.len()));
    }
    // SAFETY: the copies are never dropped, and `items` outlives the call.
    let mut list: Vec<_> = items.iter().map(|item| MaybeUninit::new(unsafe { ptr::read(item) })).collect();
    if !(is_optional && list.is_empty()) {
        list.push(MaybeUninit::zeroed());
    }
    Ok(list)
}

/// A callback that takes one pointer.
pub type Destructor = Option<unsafe extern "C" fn(*mut c_void)>;

/// # Safety
/// `Raw` is the type of a callback that takes one pointer and returns nothing.
#[inline(always)]
pub unsafe fn destructor<Raw>(destructor: Destructor) -> Raw {
    // SAFETY: all pointers are passed alike.
    unsafe { mem::transmute_copy(&destructor) }
}

/// A copy of `items`, with a NUL after it, that the API keeps until it calls the destructor.
pub fn kept_copy<T: Copy>(function: &'static str, items: Option<&[T]>) -> Result<(*mut c_void, Destructor)> {
    unsafe extern "C" {
        fn calloc(count: usize, size: usize) -> *mut c_void;
    }
    let Some(items) = items else { return Ok((ptr::null_mut(), None)) };
    // SAFETY: `calloc` aligns for any number, and the copy has room for all of `items`.
    unsafe {
        let copy = calloc(size_of_val(items) + 1, 1);
        if copy.is_null() {
            return Err(Error::new(INVALID_SIZE, function, "there is no memory for a copy of its argument"));
        }
        ptr::copy_nonoverlapping(items.as_ptr(), copy.cast(), items.len());
        Ok((copy, Some(received::free)))
    }
}

#[cold]
pub fn too_wide(function: &'static str, name: &str, bits: u32) -> Error {
    Error::new(INVALID_SIZE, function, format!("`{name}` does not fit in its {bits} bits"))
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
