//! The objects behind an adapter's handles.
//!
//! An object has two counts. [`Ref`]s keep its memory alive, as `Arc`s do. The references that C callers
//! hold are counted apart and together own one `Ref`, so what an adapter keeps for itself never shows in
//! a reference-count query, and a release too many cannot take it away.

use crate::fault::Fault;
use std::ffi::c_void;
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ops::Deref;
use std::ptr::{self, NonNull};
use std::sync::atomic::Ordering::{AcqRel, Relaxed};
use std::sync::atomic::{AtomicPtr, AtomicU32};
use std::sync::{Arc, Weak};
use std::{fmt, slice};

#[repr(C)]
struct Header {
    /// Loaders dispatch through a handle's first word.
    table: AtomicPtr<c_void>,
    kind: AtomicU32,
    callers: AtomicU32,
}

/// Set in `callers` for an object that is never freed.
const PERMANENT: u32 = 1 << 31;

#[repr(C)]
struct Object<T> {
    header: Header,
    value: T,
}

/// A counted pointer to an object that can be handed to C.
#[repr(transparent)]
pub struct Ref<T>(NonNull<Object<T>>, PhantomData<Arc<Object<T>>>);

// SAFETY: it is an `Arc` in raw form, and the bounds are `Arc`'s.
unsafe impl<T: Send + Sync> Send for Ref<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Send + Sync> Sync for Ref<T> {}

/// A pointer that does not keep its object alive, for a child's way back to a parent that owns it.
pub struct WeakRef<T>(Weak<Object<T>>);

impl<T> Object<T> {
    fn new(value: T) -> Self {
        let header =
            Header { table: AtomicPtr::default(), kind: AtomicU32::new(0), callers: AtomicU32::new(0) };
        Self { header, value }
    }
}

impl<T> Ref<T> {
    pub fn new(value: T) -> Self {
        Self::from_arc(Arc::new(Object::new(value)))
    }

    /// Makes an object whose parts point back to it.
    pub fn new_cyclic(make: impl FnOnce(&WeakRef<T>) -> T) -> Self {
        Self::from_arc(Arc::new_cyclic(|weak| Object::new(make(&WeakRef(weak.clone())))))
    }

    pub fn downgrade(this: &Self) -> WeakRef<T> {
        WeakRef(Arc::downgrade(&this.arc()))
    }

    /// The value, if nothing else points to it. This is how a pool reuses an object without allocating.
    pub fn get_mut(this: &mut Self) -> Option<&mut T> {
        let unique = Arc::get_mut(&mut this.arc()).is_some();
        // SAFETY: `this` is the only pointer to the object, and stays borrowed.
        unique.then(|| unsafe { &mut (*this.0.as_ptr()).value })
    }

    /// How many references C callers hold. An object that is never freed has one.
    pub fn reference_count(this: &Self) -> u32 {
        let callers = this.header().callers.load(Relaxed);
        if callers & PERMANENT == 0 { callers } else { 1 }
    }

    /// The value of its handle, as a key.
    pub fn addr(this: &Self) -> usize {
        this.0.addr().get()
    }

    fn from_arc(arc: Arc<Object<T>>) -> Self {
        // SAFETY: an `Arc` is never null.
        Self(unsafe { NonNull::new_unchecked(Arc::into_raw(arc).cast_mut()) }, PhantomData)
    }

    fn arc(&self) -> ManuallyDrop<Arc<Object<T>>> {
        // SAFETY: the pointer came from `Arc::into_raw`, and the count is left alone.
        ManuallyDrop::new(unsafe { Arc::from_raw(self.0.as_ptr()) })
    }

    fn header(&self) -> &Header {
        // SAFETY: `self` keeps the object alive.
        unsafe { &self.0.as_ref().header }
    }
}

impl<T> Clone for Ref<T> {
    fn clone(&self) -> Self {
        Self::from_arc(Arc::clone(&self.arc()))
    }
}

impl<T> Drop for Ref<T> {
    fn drop(&mut self) {
        drop(ManuallyDrop::into_inner(self.arc()));
    }
}

impl<T> Deref for Ref<T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: `self` keeps the object alive.
        unsafe { &self.0.as_ref().value }
    }
}

/// Two `Ref`s are equal when they are the same object.
impl<T> PartialEq for Ref<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Ref<T> {}

impl<T> fmt::Debug for Ref<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Pointer::fmt(&self.0, formatter)
    }
}

impl<T> WeakRef<T> {
    pub fn upgrade(&self) -> Option<Ref<T>> {
        self.0.upgrade().map(Ref::from_arc)
    }

    /// Unlike an upgrade, this can never make its caller the one that drops the object.
    pub fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}

impl<T> Clone for WeakRef<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// One kind of handle of one adapter: how shims turn its handles into objects and back.
pub struct Kind<T> {
    table: *const c_void,
    number: u32,
    object: PhantomData<fn(T) -> T>,
}

// SAFETY: the table is only compared, and stored in headers.
unsafe impl<T> Send for Kind<T> {}
// SAFETY: as for `Send`.
unsafe impl<T> Sync for Kind<T> {}

impl<T> Clone for Kind<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Kind<T> {}

impl<T> Kind<T> {
    /// # Safety
    /// `table` must be the adapter's dispatch table, and `number` (not 0) be used with it for `T` alone.
    pub const unsafe fn new(table: *const c_void, number: u32) -> Self {
        Self { table, number, object: PhantomData }
    }

    /// The object behind `handle`.
    ///
    /// # Safety
    /// `handle` must be null, or a handle of any adapter that stays alive while it is borrowed.
    #[inline]
    pub unsafe fn object<'a, H>(self, handle: &'a *mut H, name: &'static str) -> Result<&'a Ref<T>, Fault> {
        if handle.is_null() {
            return Err(Fault::NullHandle(name));
        }
        let header = handle.cast::<Header>();
        // SAFETY: every adapter's handle starts with a table pointer, and if that is ours, with our header.
        let ours = unsafe {
            ptr::eq((*header).table.load(Relaxed), self.table) && (*header).kind.load(Relaxed) == self.number
        };
        if !ours {
            return Err(Fault::ForeignHandle { name, kind: self.number });
        }
        // SAFETY: only `lend` writes this table and number, into an `Object<T>`; a `Ref` is that pointer.
        Ok(unsafe { &*ptr::from_ref(handle).cast() })
    }

    /// # Safety
    /// As for [`Self::object`].
    #[inline]
    pub unsafe fn optional<'a, H>(
        self,
        handle: &'a *mut H,
        name: &'static str,
    ) -> Result<Option<&'a Ref<T>>, Fault> {
        if handle.is_null() {
            return Ok(None);
        }
        // SAFETY: the caller's promise.
        Ok(Some(unsafe { self.object(handle, name) }?))
    }

    /// # Safety
    /// As for [`Self::object`], for each handle.
    #[inline]
    pub unsafe fn objects<'a, H>(
        self,
        handles: &'a [*mut H],
        name: &'static str,
    ) -> Result<&'a [Ref<T>], Fault> {
        for handle in handles {
            // SAFETY: the caller's promise.
            unsafe { self.object(handle, name) }?;
        }
        // SAFETY: each item has just been shown to be a `Ref<T>`.
        Ok(unsafe { slice::from_raw_parts(handles.as_ptr().cast(), handles.len()) })
    }

    /// A handle that carries no reference, and lives as long as the adapter keeps the object.
    pub fn lend<H>(self, object: &Ref<T>) -> *mut H {
        let header = object.header();
        if header.kind.load(Relaxed) != self.number {
            header.table.store(self.table.cast_mut(), Relaxed);
            header.kind.store(self.number, Relaxed);
        }
        object.0.as_ptr().cast()
    }

    /// As [`Self::lend`]. An object that the adapter has not kept is leaked, so that the handle cannot dangle.
    pub fn lend_owned<H>(self, object: Ref<T>) -> *mut H {
        if Arc::strong_count(&object.arc()) == 1 { self.give_permanent(object) } else { self.lend(&object) }
    }

    /// A handle that carries a new reference.
    #[inline]
    pub fn give<H>(self, object: Ref<T>) -> *mut H {
        let handle = self.lend(&object);
        if add_caller(&object) {
            std::mem::forget(object);
        }
        handle
    }

    /// A handle that is never freed, unless callers count references to it already.
    pub fn give_permanent<H>(self, object: Ref<T>) -> *mut H {
        let handle = self.lend(&object);
        if object.header().callers.compare_exchange(0, PERMANENT, Relaxed, Relaxed).is_ok() {
            std::mem::forget(object);
        }
        handle
    }
}

/// Counts one more caller's reference. True if it is the first, so that the callers now need a `Ref`.
fn add_caller<T>(object: &Ref<T>) -> bool {
    let callers = &object.header().callers;
    callers.load(Relaxed) & PERMANENT == 0 && callers.fetch_add(1, Relaxed) == 0
}

/// Adds a caller's reference.
#[inline]
pub fn retain<T>(object: &Ref<T>) {
    if add_caller(object) {
        std::mem::forget(object.clone());
    }
}

/// Takes a caller's reference away, and after the last one returns the `Ref` that they shared.
///
/// # Safety
/// The caller must own such a reference, and not use `object` afterwards.
#[inline]
pub unsafe fn release<T>(object: &Ref<T>, name: &'static str) -> Result<Option<Ref<T>>, Fault> {
    let pointer = object.0;
    let lower = |callers: u32| if callers & PERMANENT == 0 { callers.checked_sub(1) } else { None };
    match object.header().callers.fetch_update(AcqRel, Relaxed, lower) {
        Ok(1) => Ok(Some(Ref(pointer, PhantomData))),
        Err(0) => Err(Fault::OverReleased(name)),
        _ => Ok(None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    static TABLES: [u8; 2] = [0; 2];

    fn kind(adapter: usize, number: u32) -> Kind<Arc<()>> {
        // SAFETY: every kind in these tests has the same object type.
        unsafe { Kind::new(ptr::from_ref(&TABLES[adapter]).cast(), number) }
    }

    fn release_handle(handle: *mut c_void) -> Result<bool, Fault> {
        // SAFETY: each test keeps its object alive for as long as it uses the handle.
        unsafe { Ok(release(kind(0, 1).object(&handle, "h")?, "h")?.is_some()) }
    }

    #[test]
    fn callers_are_counted_apart_from_the_adapter() {
        let witness = Arc::new(());
        let kept = Ref::new(witness.clone());
        let handle = kind(0, 1).give(kept.clone());
        retain(&kept);
        assert_eq!(Ref::reference_count(&kept), 2);
        assert_eq!(release_handle(handle), Ok(false));
        assert_eq!(release_handle(handle), Ok(true));
        assert_eq!(release_handle(handle), Err(Fault::OverReleased("h")));

        retain(&kept);
        drop(kept);
        assert_eq!(Arc::strong_count(&witness), 2);
        assert_eq!(release_handle(handle), Ok(true));
        assert_eq!(Arc::strong_count(&witness), 1);
    }

    #[test]
    fn a_permanent_object_survives_any_number_of_releases() {
        let witness = Arc::new(());
        let handle = kind(0, 1).give_permanent(Ref::new(witness.clone()));
        for _ in 0..3 {
            assert_eq!(release_handle(handle), Ok(false));
        }
        assert_eq!(Arc::strong_count(&witness), 2);
    }

    #[test]
    fn null_foreign_and_mistyped_handles_are_refused() {
        let object = Ref::new(Arc::new(()));
        let handle = kind(0, 1).lend::<c_void>(&object);
        // SAFETY: `object` outlives the handle.
        unsafe {
            assert_eq!(kind(0, 1).object(&handle, "h"), Ok(&object));
            assert_eq!(kind(1, 1).object(&handle, "h"), Err(Fault::ForeignHandle { name: "h", kind: 1 }));
            assert_eq!(kind(0, 2).object(&handle, "h"), Err(Fault::ForeignHandle { name: "h", kind: 2 }));
            assert_eq!(kind(0, 1).objects(&[handle, ptr::null_mut()], "h"), Err(Fault::NullHandle("h")));
        }
    }
}
