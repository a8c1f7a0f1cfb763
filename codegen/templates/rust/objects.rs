//! What all handles and all structs have in common.

/// An object of the API's.
pub trait Handle: Send + Sync {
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

macro_rules! handle {
    ($name:ident: $raw:ty, counted by $retain:ident and $release:ident) => {
        handle!($name: $raw, ended by $release);
        handle!(@received $name, |handle| Some(Self::clone(&std::mem::ManuallyDrop::new(handle))));

        /// # Panics
        /// If the adapter refuses another reference.
        impl Clone for $name {
            #[inline]
            fn clone(&self) -> Self {
                // SAFETY: `self` holds a reference.
                let code = unsafe { (crate::library::opened().$retain)(self.as_raw()) };
                assert!(code == crate::facts::SUCCESS, "{} failed with {code:?}", stringify!($retain));
                Self(self.0)
            }
        }
    };
    ($name:ident: $raw:ty, owned until $release:ident) => {
        handle!($name: $raw, ended by $release);
        handle!(@received $name, |handle| { std::mem::forget(handle); None });
    };
    ($name:ident: $raw:ty, copied) => {
        handle!(@common $name: $raw);
        handle!(@received $name, |handle| Some(handle));
    };
    ($name:ident: $raw:ty, ended by $release:ident) => {
        handle!(@common $name: $raw);

        impl Drop for $name {
            #[inline]
            fn drop(&mut self) {
                // SAFETY: this is the reference that `self` holds. Nobody can be told of a failure.
                unsafe { (crate::library::opened().$release)(self.as_raw()) };
            }
        }
    };
    (@received $name:ident, |$handle:ident| $share:expr) => {
        impl crate::received::Received for $name {
            type Raw = *mut std::ffi::c_void;

            #[inline]
            unsafe fn adopt(raw: Self::Raw) -> Option<Self> {
                std::ptr::NonNull::new(raw).map(Self)
            }

            #[inline]
            unsafe fn share(raw: Self::Raw) -> Option<Self> {
                let $handle = Self(std::ptr::NonNull::new(raw)?);
                $share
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
            /// It is alive, and came from the loader that [`functions`](crate::functions) has opened.
            #[inline]
            pub unsafe fn from_raw(raw: $raw) -> Option<Self> {
                std::ptr::NonNull::new(raw.cast()).map(Self)
            }
        }

        impl crate::Handle for $name {
            #[inline]
            fn address(&self) -> usize {
                self.0.as_ptr().expose_provenance()
            }
        }

        // SAFETY: an adapter's objects are `Send` and `Sync`; a function that is not says so.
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
