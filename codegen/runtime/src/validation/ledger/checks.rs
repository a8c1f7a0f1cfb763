//! What a call of an existing library asks the ledger, and tells it. Null stands for no object.

use super::{Resource, UNSEEN_CALLS};
use crate::readable::is_readable;
use crate::rule::Int;
use crate::validation::call::{Call, lifetime_fault};
use crate::validation::finding::{Finding, Stage};
use crate::validation::nested::MOST_ITEMS_OF_A_LIBRARY;
use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;

thread_local! {
    /// How many of the library's calls the thread is inside.
    static DEPTH: Cell<u32> = const { Cell::new(0) };
}

/// A callback may have been given a new object at the address of a released one, as a plain pointer.
fn is_in_a_callback() -> bool {
    DEPTH.get() > 0
}

impl<const EXPLAINS: bool> Call<EXPLAINS> {
    /// A handle that is used, and so must not have been released.
    pub fn uses(&mut self, name: &'static str, handle: usize, resource: &'static Resource) {
        let key = (handle, resource.number);
        if is_in_a_callback() {
            super::forget_if_released(key);
        } else {
            self.note_misuse(name, handle, super::fault(key));
        }
    }

    /// An address of which `extent` bytes are used.
    pub fn spans(
        &mut self,
        name: &'static str,
        address: usize,
        memory: &'static Resource,
        extent: impl FnOnce() -> Option<Int>,
    ) {
        self.note(move || {
            let text =
                format!("is {address:#x}, and {}", super::overrun(address, extent()?.to_len(), memory)?);
            Some(Finding { stage: Stage::Bounds, result: 0, place: name.into(), text })
        });
    }

    /// Counts a release. That comes before the call, after which another thread may get the same address.
    pub fn releases(&mut self, name: &'static str, address: usize, resource: &'static Resource) {
        let key = (address, resource.number);
        if is_in_a_callback() {
            super::forget_if_released(key);
        }
        self.note_misuse(name, address, super::release(key, self.site.function));
    }

    /// It comes before any other finding, which may be no more than a warning.
    fn note_misuse(&mut self, name: &'static str, address: usize, cause: Option<String>) {
        if let Some(cause) = cause {
            self.note(move || {
                Some(Finding { stage: Stage::Misuse, ..lifetime_fault(name, address, 0, cause) })
            });
        }
    }

    /// A callback will be given this handle, which must then be valid whoever has released it.
    pub fn promises(&self, handle: usize, resource: &'static Resource) {
        super::promise((handle, resource.number));
    }

    /// The call may make or release what the spec does not tell of.
    pub fn has_unseen_effects(&self) {
        UNSEEN_CALLS.fetch_add(1, Relaxed);
    }

    /// Reports what is wrong with the call, which goes on to the library all the same.
    pub fn pass_on(&mut self) {
        self.proceeds();
        DEPTH.set(DEPTH.get().saturating_add(1));
    }

    pub fn has_returned(&self) {
        DEPTH.set(DEPTH.get().saturating_sub(1));
    }

    /// The program has received a reference, or `size` bytes of memory. A size of zero is not known.
    pub fn made(&self, address: usize, resource: &'static Resource, size: usize) {
        if address != 0 {
            super::create(address, resource, size, self.site.origin());
        }
    }

    /// A handle that has just been made keeps another alive.
    pub fn keeps(&self, keeper: usize, of: &'static Resource, kept: usize, resource: &'static Resource) {
        super::keep((keeper, of.number), (kept, resource.number));
    }

    /// The program has received an address, with no reference that is known of.
    pub fn lent(&self, address: usize, resource: &'static Resource) {
        super::forget_if_released((address, resource.number));
    }

    pub fn retained(&self, handle: usize, resource: &'static Resource) {
        super::retain((handle, resource.number));
    }

    /// A release has failed. Some libraries release the object even so, so nothing is known of it any more.
    pub fn failed_to_release(&self, address: usize, resource: &'static Resource) {
        super::forget((address, resource.number));
    }

    /// The `len` handles or addresses in an array. None, if it cannot be read.
    ///
    /// # Safety
    /// The items must be pointers, and no other thread may free them meanwhile.
    pub unsafe fn addresses<T>(
        &self,
        array: *const T,
        len: usize,
    ) -> impl Iterator<Item = usize> + use<T, EXPLAINS> {
        let (array, len) = (array.cast::<usize>(), len.min(MOST_ITEMS_OF_A_LIBRARY));
        let len =
            if is_readable(array.addr(), len * size_of::<usize>()) && array.is_aligned() { len } else { 0 };
        // SAFETY: it can be read. Volatile, because C need not have initialised it.
        (0..len).map(move |index| unsafe { array.add(index).read_volatile() })
    }

    /// What an output of one handle or address holds.
    ///
    /// # Safety
    /// As for [`Self::addresses`].
    pub unsafe fn address_in<T>(&self, output: *const T) -> usize {
        // SAFETY: the caller's promise.
        unsafe { self.addresses(output, 1) }.next().unwrap_or(0)
    }
}
