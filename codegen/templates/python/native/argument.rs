//! Python's values as Rust's.

use crate::call::Call;
use crate::held::Held;
use crate::memory;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use std::ffi::{CStr, CString, OsString, c_void};
use std::mem::ManuallyDrop;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

pub trait Argument: Sized {
    fn read(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<Self>;
}

/// What can be passed by reference, or in a slice.
pub trait Item: Sized + 'static {
    /// The value's bits. Whatever they point to, `call` keeps.
    fn copy(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<ManuallyDrop<Self>>;

    fn one(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<&'static Self> {
        let copy: &'static ManuallyDrop<Self> = call.keep(Self::copy(object, call)?);
        Ok(copy)
    }

    fn many(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<&'static [Self]> {
        if object.len().is_ok_and(|len| len == 0) {
            return Ok(&[]);
        }
        let items = object.try_iter()?.map(|item| Self::copy(&item?, call)).collect::<PyResult<Vec<_>>>()?;
        let items = call.keep(items);
        // SAFETY: `ManuallyDrop` is transparent.
        Ok(unsafe { std::slice::from_raw_parts(items.as_ptr().cast(), items.len()) })
    }
}

macro_rules! by_value {
    ($type:ty, |$object:ident, $call:ident| $read:expr $(, $many:item)?) => {
        impl Argument for $type {
            fn read($object: &Bound<'_, PyAny>, $call: &Call) -> PyResult<Self> {
                $read
            }
        }

        impl Item for $type {
            fn copy(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<std::mem::ManuallyDrop<Self>> {
                <Self as Argument>::read(object, call).map(std::mem::ManuallyDrop::new)
            }

            $($many)?
        }
    };
}

macro_rules! numbers {
    ($($type:ty),*) => {$(by_value!($type, |object, _call| object.extract());)*};
}

numbers!(u16, u32, u64, usize, i8, i16, i32, i64, f32, f64);
by_value!(bool, |object, _call| object.is_truthy());
by_value!(*mut c_void, |object, call| memory::address(object, true, call));
by_value!(*const c_void, |object, call| Ok(memory::address(object, false, call)?.cast_const()));
by_value!(&'static Held, |object, call| Held::of(object, "a struct", call));
by_value!(
    u8,
    |object, _call| object.extract(),
    fn many(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<&'static [u8]> {
        let (start, len) = memory::buffer(object, false, call)?;
        // SAFETY: `call` keeps the buffer.
        Ok(if len == 0 { &[] } else { unsafe { std::slice::from_raw_parts(start.cast(), len) } })
    }
);

impl<T: Item> Argument for &'static T {
    fn read(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<Self> {
        T::one(object, call)
    }
}

impl<T: Item> Argument for &'static [T] {
    fn read(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<Self> {
        T::many(object, call)
    }
}

impl<T: Item> Item for &'static [T] {
    fn copy(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<ManuallyDrop<Self>> {
        T::many(object, call).map(ManuallyDrop::new)
    }
}

impl<T: Item + Copy, const N: usize> Argument for [T; N] {
    fn read(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<Self> {
        let items = T::many(object, call)?;
        items
            .try_into()
            .map_err(|_| PyValueError::new_err(format!("expected {N} items, not {}", items.len())))
    }
}

impl<T: Item + Copy, const N: usize> Item for [T; N] {
    fn copy(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<ManuallyDrop<Self>> {
        <Self as Argument>::read(object, call).map(ManuallyDrop::new)
    }
}

impl<T: Argument> Argument for Option<T> {
    fn read(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<Self> {
        (!object.is_none()).then(|| T::read(object, call)).transpose()
    }
}

impl Argument for &'static CStr {
    fn read(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<Self> {
        let bytes = match object.cast::<PyBytes>() {
            Ok(bytes) => bytes.as_bytes().to_vec(),
            Err(_) => OsString::from(object.extract::<PathBuf>()?).into_vec(),
        };
        let text: &'static CString = call.keep(CString::new(bytes)?);
        Ok(text)
    }
}
