//! Arguments that stay as C has them, and are right only if the caller makes them so.

use crate::argument::{Argument, c_text};
use crate::call::Call;
use crate::held::{Held, mismatch};
use crate::memory;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ptr;

/// A union, or another value that Python has no type for. Zeros follow the bytes that the caller gives.
pub struct Bytes<T>(pub MaybeUninit<T>);

impl<T> Argument for Bytes<T> {
    fn read(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<Self> {
        let (bytes, mut value) = (<&[u8]>::read(object, call)?, MaybeUninit::<T>::zeroed());
        if bytes.len() > size_of::<T>() {
            let (given, room) = (bytes.len(), size_of::<T>());
            return Err(PyValueError::new_err(format!("it has {given} bytes, but there is room for {room}")));
        }
        // SAFETY: they fit.
        unsafe { ptr::copy_nonoverlapping(bytes.as_ptr(), value.as_mut_ptr().cast(), bytes.len()) };
        Ok(Self(value))
    }
}

/// A pointer of which the spec says too little: an address, a handle, or unless it `IS_WRITTEN`, text or a struct.
pub struct Unknown<const IS_WRITTEN: bool>(*mut c_void);

impl<const IS_WRITTEN: bool> Argument for Unknown<IS_WRITTEN> {
    fn read(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<Self> {
        if object.is_instance_of::<PyString>() && !IS_WRITTEN {
            return Ok(Self(c_text(object, call)?.as_ptr().cast_mut().cast()));
        }
        if !object.hasattr("_held")? {
            return memory::address(object, IS_WRITTEN, call).map(Self);
        }
        match Held::of(object, "an address", call)? {
            Held { address: 0, .. } if IS_WRITTEN => Err(mismatch(object, "memory that can be written")),
            structure @ Held { address: 0, .. } => Ok(Self(ptr::from_ref(structure.inner()).cast_mut().cast())),
            handle => Ok(Self(ptr::with_exposed_provenance_mut(handle.address))),
        }
    }
}

impl<const IS_WRITTEN: bool> Unknown<IS_WRITTEN> {
    /// The address of a C function, which is only ever a number.
    pub fn function(address: Option<usize>) -> Self {
        Self(ptr::with_exposed_provenance_mut(address.unwrap_or(0)))
    }

    /// # Safety
    /// `P` is a raw pointer, or an optional function.
    pub unsafe fn cast<P>(self) -> P {
        const { assert!(size_of::<P>() == size_of::<*mut c_void>()) };
        // SAFETY: all pointers are laid out alike.
        unsafe { std::mem::transmute_copy(&self.0) }
    }
}
