//! A caller's pointers as references. `name` is the parameter or field, for the error message.
//!
//! Every function here has the same contract: the pointer is null, or valid and unchanged for `'a`.
#![expect(clippy::missing_safety_doc, reason = "the module states the contract once")]

use crate::address::Address;
use crate::fault::Fault;
use std::ffi::{CStr, c_char, c_void};
use std::marker::PhantomData;
use std::{iter, slice};

#[inline]
pub fn required<T>(value: Option<T>, name: &'static str) -> Result<T, Fault> {
    value.ok_or(Fault::NullPointer(name))
}

#[inline]
pub unsafe fn address(pointer: *const c_void) -> Option<Address> {
    // SAFETY: the caller vouches for the address.
    (!pointer.is_null()).then(|| unsafe { Address::new(pointer) })
}

#[inline]
pub unsafe fn text<'a>(pointer: *const c_char) -> Option<&'a CStr> {
    // SAFETY: the module's contract.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) })
}

#[inline]
pub unsafe fn reference<'a, T>(pointer: *const T, name: &'static str) -> Result<Option<&'a T>, Fault> {
    // SAFETY: the module's contract.
    if pointer.is_aligned() { Ok(unsafe { pointer.as_ref() }) } else { Err(Fault::Misaligned(name)) }
}

/// The array, unless the pointer is null.
#[inline]
pub unsafe fn optional_slice<'a, T>(
    pointer: *const T,
    len: usize,
    name: &'static str,
) -> Result<Option<&'a [T]>, Fault> {
    if pointer.is_null() {
        Ok(None)
    } else if !pointer.is_aligned() {
        Err(Fault::Misaligned(name))
    } else if len > isize::MAX as usize / size_of::<T>().max(1) {
        Err(Fault::TooLong(name))
    } else {
        // SAFETY: the module's contract, and the checks above.
        Ok(Some(unsafe { slice::from_raw_parts(pointer, len) }))
    }
}

/// The array, whose pointer may be null only if it is empty.
#[inline]
pub unsafe fn slice<'a, T>(pointer: *const T, len: usize, name: &'static str) -> Result<&'a [T], Fault> {
    if len == 0 {
        return Ok(&[]);
    }
    // SAFETY: the module's contract.
    required(unsafe { optional_slice(pointer, len, name) }?, name)
}

/// An array of arrays, which C gives as one of pointers and one of lengths.
#[derive(Debug, Clone, Copy)]
pub struct Slices<'a, T> {
    pointers: &'a [*const T],
    lens: &'a [usize],
    items: PhantomData<&'a T>,
}

impl<'a, T> Slices<'a, T> {
    pub unsafe fn new(
        pointers: &'a [*const T],
        lens: &'a [usize],
        name: &'static str,
    ) -> Result<Self, Fault> {
        if lens.len() < pointers.len() {
            return Err(Fault::TooLong(name));
        }
        for (pointer, len) in iter::zip(pointers, lens) {
            // SAFETY: the module's contract.
            unsafe { slice(*pointer, *len, name) }?;
        }
        Ok(Self { pointers, lens, items: PhantomData })
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &'a [T]> + use<'a, T> {
        iter::zip(self.pointers, self.lens)
            // SAFETY: `new` has made each of these slices once already.
            .map(|(pointer, len)| unsafe { slice(*pointer, *len, "") }.unwrap_or(&[]))
    }
}

/// A chain that is longer than this is taken to be a cycle, and is followed no further.
pub const LONGEST_CHAIN: usize = 256;

/// Each struct of a chain with its tag, given the offsets of the tag and of the pointer to the next.
pub unsafe fn chain(
    first: *const c_void,
    tag_offset: usize,
    next_offset: usize,
) -> impl Iterator<Item = (u32, *const c_void)> {
    let present =
        |link: *const c_void| (!link.is_null() && link.cast::<usize>().is_aligned()).then_some(link);
    let next = move |link: &*const c_void| {
        // SAFETY: the module's contract, for each link; all of them start with the same two fields.
        present(unsafe { link.byte_add(next_offset).cast::<*const c_void>().read() })
    };
    // SAFETY: as above.
    let tagged = move |link: *const c_void| (unsafe { link.byte_add(tag_offset).cast::<u32>().read() }, link);
    iter::successors(present(first), next).take(LONGEST_CHAIN).map(tagged)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::ptr;

    #[test]
    fn a_null_array_is_accepted_only_when_it_is_empty() {
        let items = [1_u32, 2];
        // SAFETY: each pointer is null, refused, or points to `items`.
        unsafe {
            assert_eq!(slice(ptr::null::<u32>(), 0, "p"), Ok(&[][..]));
            assert_eq!(slice(ptr::null::<u32>(), 1, "p"), Err(Fault::NullPointer("p")));
            assert_eq!(slice(items.as_ptr(), usize::MAX, "p"), Err(Fault::TooLong("p")));
            assert_eq!(slice(items.as_ptr().byte_add(1), 1, "p"), Err(Fault::Misaligned("p")));
            assert_eq!(slice(items.as_ptr(), 2, "p"), Ok(&items[..]));
        }
    }

    #[test]
    fn a_chain_that_loops_still_ends() {
        let mut link = [5_usize, 0];
        let first = link.as_mut_ptr();
        // SAFETY: `link` is a tag and a pointer to itself.
        let links = unsafe {
            first.add(1).cast::<*mut usize>().write(first);
            chain(first.cast(), 0, 8)
        };
        assert_eq!(links.filter(|(tag, _)| *tag == 5).count(), LONGEST_CHAIN);
    }
}
