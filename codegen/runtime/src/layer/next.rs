//! The functions below a layer that is written in Rust.

use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Release};

/// A table of `N` functions, each of which may be null.
pub struct Next<const N: usize>([AtomicPtr<()>; N]);

impl<const N: usize> Next<N> {
    #[expect(clippy::new_without_default, reason = "it is only ever a static")]
    pub const fn new() -> Self {
        Self([const { AtomicPtr::new(std::ptr::null_mut()) }; N])
    }

    /// # Safety
    /// `table` must have `N` items.
    pub unsafe fn copy_from(&self, table: *const *mut ()) {
        for (index, place) in self.0.iter().enumerate() {
            // SAFETY: the caller's promise.
            place.store(unsafe { table.add(index).read() }, Release);
        }
    }

    /// # Safety
    /// `P` must be the type of the function at `index`, in an `Option`.
    #[inline(always)]
    pub unsafe fn get<P>(&self, index: usize) -> P {
        // SAFETY: the caller's promise. Such an `Option` is an address, and null is its `None`.
        unsafe { std::mem::transmute_copy(&self.0[index].load(Acquire)) }
    }
}
