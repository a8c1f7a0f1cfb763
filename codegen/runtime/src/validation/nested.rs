//! The way into structs, arrays and chains.

use super::call::Call;
use super::finding::{Finding, Stage};
use crate::rule::at;
use std::ffi::c_void;
use std::mem::take;

/// No real chain comes near this length, and one that loops would hang the adapter.
const LONGEST_CHAIN: usize = 1024;

/// Where each struct of a chain has its tag, and its pointer to the next.
pub struct Link {
    pub tag: usize,
    pub next: usize,
}

impl<const EXPLAINS: bool> Call<EXPLAINS> {
    /// Runs `check`, and puts `name` and `index` before the place of what it finds.
    #[inline]
    fn within(&mut self, name: &'static str, index: Option<usize>, check: impl FnOnce(&mut Self)) {
        if !EXPLAINS {
            return check(self);
        }
        let outer = take(&mut self.worst);
        check(self);
        self.worst =
            if self.is_clean() { outer } else { outer.with_inner(take(&mut self.worst), name, index) };
    }

    /// Checks what `pointer` points to, unless it is null.
    ///
    /// # Safety
    /// `pointer` must be null or valid.
    #[inline]
    pub unsafe fn inside<T>(
        &mut self,
        name: &'static str,
        pointer: *const T,
        check: impl FnOnce(&mut Self, &T),
    ) {
        // SAFETY: the caller's promise.
        if let Some(value) = unsafe { at(pointer) } {
            self.within(name, None, |call| check(call, value));
        }
    }

    /// Checks each item of an array, unless it is null.
    ///
    /// # Safety
    /// `array` must be null or have `len` items.
    #[inline]
    pub unsafe fn each<T>(
        &mut self,
        name: &'static str,
        array: *const T,
        len: usize,
        check: impl Fn(&mut Self, &T),
    ) {
        if !array.is_null() && array.is_aligned() {
            for index in 0..len {
                // SAFETY: the caller's promise.
                self.within(name, Some(index), |call| check(call, unsafe { &*array.add(index) }));
            }
        }
    }

    /// Shows `check` each struct of the chain that starts at `first`, with its tag, until a fault is found.
    ///
    /// # Safety
    /// Each pointer of the chain must be null, or to a struct that is laid out as `link` says.
    #[inline]
    pub unsafe fn chain(
        &mut self,
        name: &'static str,
        first: *const c_void,
        link: Link,
        check: impl Fn(&mut Self, u32, *const c_void),
    ) {
        let mut current = first;
        for index in 0..LONGEST_CHAIN {
            if current.is_null() || !self.needs_chains() {
                return;
            }
            // SAFETY: the caller's promise.
            let (tag, next) = unsafe {
                let tag = current.byte_add(link.tag).cast::<u32>().read_unaligned();
                (tag, current.byte_add(link.next).cast::<*const c_void>().read_unaligned())
            };
            self.within(name, Some(index), |call| check(call, tag, current));
            current = next;
        }
        let result = self.site.validator.results.invalid_size;
        self.note(move || {
            let text = format!("starts a chain that has not ended after {LONGEST_CHAIN} structs");
            Some(Finding { stage: Stage::Rule, result, place: name.into(), text })
        });
    }
}
