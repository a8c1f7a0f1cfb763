//! What all handles and all structs have in common.

/// An object of the API's.
pub trait Handle: crate::facts::Threads {
    /// The handle as C has it, as a number.
    fn address(&self) -> usize;
}

/// A struct that may be added to the chain of a `Root`.
///
/// # Safety
/// [`Self::next`] gives the struct's own pointer to the rest of the chain.
pub unsafe trait Extends<'a, Root> {
    #[doc(hidden)]
    fn next(&mut self) -> *mut *mut std::ffi::c_void;
}

/// Panics if what the retaining `function` has `returned` is a result code that is no success.
#[inline(always)]
pub fn assert_retained(function: &str, returned: &dyn std::any::Any) {
    if let Some(code) = returned.downcast_ref::<crate::Code>() {
        assert!(*code == crate::facts::SUCCESS, "{function} failed with {code:?}");
    }
}

/// With `in LEDGER`, the handle keeps others alive or is kept alive by them.
macro_rules! handle {
    ($name:ident: $raw:ty, counted by $retain:ident and $release:ident $(, in $ledger:ident)?) => {
        handle!(@common $name: $raw);

        /// # Panics
        /// If the API refuses another reference.
        impl Clone for $name {
            #[inline]
            fn clone(&self) -> Self {
                // SAFETY: `self` holds a reference.
                let returned = unsafe {
                    let retain = crate::facts::present(crate::library::opened().$retain);
                    retain.expect(concat!("the library has ", stringify!($retain)))(self.as_raw())
                };
                crate::objects::assert_retained(stringify!($retain), &returned);
                $($ledger.add_reference(self.0);)?
                Self(self.0)
            }
        }

        impl Drop for $name {
            #[inline]
            fn drop(&mut self) {
                $(let _outliving = $ledger.leave(self.0);)?
                // SAFETY: this is the reference that `self` holds. Nobody can be told of a failure.
                unsafe { crate::facts::present(crate::library::opened().$release).map(|release| release(self.as_raw())) };
            }
        }

        impl crate::received::Received for $name {
            type Raw = *mut std::ffi::c_void;

            #[inline]
            unsafe fn adopt(raw: Self::Raw) -> Option<Self> {
                let handle = std::ptr::NonNull::new(raw)?;
                $($ledger.add_reference(handle);)?
                Some(Self(handle))
            }

            #[inline]
            unsafe fn share(raw: Self::Raw) -> Option<Self> {
                let borrowed = std::mem::ManuallyDrop::new(Self(std::ptr::NonNull::new(raw)?));
                Some(Self::clone(&borrowed))
            }
        }
    };
    ($name:ident: $raw:ty, owned until $release:ident $(, in $ledger:ident)?) => {
        handle!(@common $name: $raw);

        impl Drop for $name {
            #[inline]
            fn drop(&mut self) {
                $(
                    let outliving = $ledger.leave(self.0);
                    if !outliving.was_last {
                        return;
                    }
                )?
                // SAFETY: `self` is its only owner. Nobody can be told of a failure.
                unsafe { crate::facts::present(crate::library::opened().$release).map(|release| release(self.as_raw())) };
            }
        }

        impl crate::received::Received for $name {
            type Raw = *mut std::ffi::c_void;

            #[inline]
            unsafe fn adopt(raw: Self::Raw) -> Option<Self> {
                std::ptr::NonNull::new(raw).map(Self)
            }

            #[inline]
            unsafe fn share(_raw: Self::Raw) -> Option<Self> {
                None
            }
        }
    };
    ($name:ident: $raw:ty, copied) => {
        handle!(@common $name: $raw);

        impl crate::received::Received for $name {
            type Raw = *mut std::ffi::c_void;

            #[inline]
            unsafe fn adopt(raw: Self::Raw) -> Option<Self> {
                std::ptr::NonNull::new(raw).map(Self)
            }
        }
    };
    (@common $name:ident: $raw:ty) => {
        impl $name {
            /// The handle as C has it. `self` keeps whatever reference it holds.
            #[inline]
            pub fn as_raw(&self) -> $raw {
                self.0.as_ptr().cast()
            }

            /// The handle as C has it, with whatever reference `self` holds.
            #[inline]
            pub fn into_raw(self) -> $raw {
                std::mem::ManuallyDrop::new(self).as_raw()
            }

            /// Takes over a handle, and the caller's reference to it. Null gives `None`.
            ///
            /// # Safety
            /// It is alive, and came from the library that [`functions`](crate::functions) has opened.
            #[inline]
            pub unsafe fn from_raw(raw: $raw) -> Option<Self> {
                // SAFETY: the caller's promise is the same.
                unsafe { crate::received::adopt(raw as *mut std::ffi::c_void) }
            }
        }

        impl crate::Handle for $name {
            #[inline]
            fn address(&self) -> usize {
                self.0.as_ptr().expose_provenance()
            }
        }
    };
}

macro_rules! threads {
    ($name:ident: movable) => {
        // SAFETY: the spec lets one thread at a time use it, and nothing else refers to its object.
        unsafe impl Send for $name {}
    };
    ($name:ident: shared) => {
        // SAFETY: the spec lets any threads use it, and all that it keeps alive, at once.
        unsafe impl Send for $name {}
        // SAFETY: as for `Send`.
        unsafe impl Sync for $name {}
    };
}

macro_rules! record {
    ($name:ident $(<$life:lifetime>)?: $raw:ty) => {
        impl $(<$life>)? $name $(<$life>)? {
            /// The struct as C has it.
            #[inline]
            pub fn as_raw(&self) -> &$raw {
                &self.0
            }

            /// # Safety
            /// It is a valid value in C, and what it points to lasts as long as the result.
            #[inline]
            pub unsafe fn from_raw(raw: $raw) -> Self {
                Self(raw, std::marker::PhantomData)
            }
        }

        impl $(<$life>)? crate::received::Received for $name $(<$life>)? {
            type Raw = $raw;

            #[inline]
            fn blank() -> $raw {
                Default::default()
            }

            #[inline]
            unsafe fn adopt(raw: $raw) -> Option<Self> {
                Some(Self(raw, std::marker::PhantomData))
            }
        }
    };
}
