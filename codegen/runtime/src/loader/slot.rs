//! Typed places in tables of functions.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicPtr, Ordering};

/// The type of a function pointer that may be null, as the `sys` package names it.
pub trait Nullable {
    type Function: Copy;
}

impl<F: Copy> Nullable for Option<F> {
    type Function = F;
}

union Erased<F: Copy> {
    function: F,
    address: *mut (),
}

const fn erase<F: Copy>(function: F) -> *mut () {
    const { assert!(size_of::<F>() == size_of::<*mut ()>()) };
    // SAFETY: a function pointer is an address.
    unsafe { Erased { function }.address }
}

/// # Safety
/// `address` must be that of a function of type `F`.
#[inline(always)]
pub(super) unsafe fn restore<F: Copy>(address: *mut ()) -> F {
    // SAFETY: the caller's promise.
    unsafe { Erased { address }.function }
}

/// A function pointer that is never null, and that layers can replace.
#[repr(transparent)]
pub struct Slot<P>(AtomicPtr<()>, PhantomData<fn(P) -> P>);

impl<P: Nullable> Slot<P> {
    pub const fn new(function: P::Function) -> Self {
        Self(AtomicPtr::new(erase(function)), PhantomData)
    }

    #[inline(always)]
    pub fn get(&self) -> P::Function {
        // SAFETY: only functions of this type are stored.
        unsafe { restore(self.0.load(Ordering::Acquire)) }
    }

    pub fn set(&self, function: P::Function) {
        self.0.store(erase(function), Ordering::Release);
    }
}

/// A slot whose function's type is not known.
impl Slot<()> {
    /// The slots of a table.
    ///
    /// # Safety
    /// `T` must be a struct of slots and nothing else.
    pub unsafe fn all<T>(table: &T) -> &[Self] {
        let count = size_of::<T>() / size_of::<Self>();
        // SAFETY: the caller's promise, and slots of all types have one layout.
        unsafe { std::slice::from_raw_parts(std::ptr::from_ref(table).cast(), count) }
    }

    /// Copies each slot of `source` to `target`.
    ///
    /// # Safety
    /// As for [`Self::all`].
    pub unsafe fn copy_all<T>(source: &T, target: &T) {
        // SAFETY: the caller's promise, and slots at the same place have the same type.
        unsafe {
            for (source, target) in Self::all(source).iter().zip(Self::all(target)) {
                target.set_address(source.address());
            }
        }
    }

    /// Whether two tables hold the same functions.
    ///
    /// # Safety
    /// As for [`Self::all`].
    pub unsafe fn all_equal<T>(left: &T, right: &T) -> bool {
        // SAFETY: the caller's promise.
        let mut pairs = unsafe { Self::all(left).iter().zip(Self::all(right)) };
        pairs.all(|(left, right)| left.address() == right.address())
    }

    pub(super) fn address(&self) -> *mut () {
        self.0.load(Ordering::Acquire)
    }

    /// # Safety
    /// `function` must be of the slot's real type.
    pub(super) unsafe fn set_address(&self, function: *mut ()) {
        self.0.store(function, Ordering::Release);
    }
}

/// A function's place in [`Description::functions`](super::Description::functions). For a function of the
/// frozen tables, that is also its place in the table that a handle points to.
pub struct Index<P>(pub(super) usize, PhantomData<fn() -> P>);

impl<P> Clone for Index<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Index<P> {}

impl<P> Index<P> {
    /// # Safety
    /// The function at `index` must have the type `P`.
    pub const unsafe fn new(index: usize) -> Self {
        Self(index, PhantomData)
    }
}
