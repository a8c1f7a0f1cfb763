//! Rust's values as Python's.

use crate::call::Outcome;
use crate::held::{Class, Held, Value};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};
use std::ffi::c_void;
use std::mem::ManuallyDrop;

pub trait Answer: Sized {
    fn answer(self, py: Python<'_>) -> Outcome;

    /// What tells when the command that this stands for has ended.
    fn progress(&self) -> Option<Box<dyn Value>> {
        None
    }

    fn many(items: Vec<Self>, py: Python<'_>) -> Outcome {
        items.into_iter().map(|item| item.answer(py)).collect::<PyResult<Vec<_>>>()?.into_py_any(py)
    }
}

macro_rules! answer {
    ($type:ty, |$value:ident, $py:ident| $answer:expr) => {
        impl Answer for $type {
            fn answer(self, $py: Python<'_>) -> Outcome {
                let $value = self;
                $answer
            }
        }
    };
}

macro_rules! as_it_is {
    ($($type:ty),*) => {$(answer!($type, |value, py| value.into_py_any(py));)*};
}

as_it_is!(u16, u32, u64, usize, isize, i8, i16, i32, i64, f32, f64, bool, String);
answer!(*mut c_void, |address, py| address.expose_provenance().into_py_any(py));
answer!(*const c_void, |address, py| address.expose_provenance().into_py_any(py));

/// A pointer of any type, as a number.
///
/// # Safety
/// `P` is a raw pointer, or an optional function.
pub unsafe fn address<P>(pointer: P) -> *const c_void {
    const { assert!(size_of::<P>() == size_of::<*const c_void>()) };
    // SAFETY: all pointers are laid out alike.
    unsafe { std::mem::transmute_copy(&pointer) }
}

/// The value `number` of the enum `E`.
pub fn enumerator<'py, E: Class>(py: Python<'py>, number: impl IntoPyObject<'py> + Copy) -> Outcome {
    let class = E::class(py)?;
    // Python does not look for a value in an enum that has none.
    Ok(class.call1((number,)).or_else(|_| class.call_method1("_missing_", (number,)))?.unbind())
}

/// A received struct, as an object of the class `C`, which takes its `fields` in order.
pub fn copy<C: Class>(py: Python<'_>, fields: &[Py<PyAny>]) -> Outcome {
    Ok(C::class(py)?.call1(PyTuple::new(py, fields)?)?.unbind())
}

impl Answer for () {
    fn answer(self, py: Python<'_>) -> Outcome {
        Ok(py.None())
    }
}

impl Answer for u8 {
    fn answer(self, py: Python<'_>) -> Outcome {
        self.into_py_any(py)
    }

    fn many(items: Vec<u8>, py: Python<'_>) -> Outcome {
        PyBytes::new(py, &items).into_py_any(py)
    }
}

impl<T: Answer> Answer for Vec<T> {
    fn answer(self, py: Python<'_>) -> Outcome {
        T::many(self, py)
    }
}

impl<T: Answer, const N: usize> Answer for [T; N] {
    fn answer(self, py: Python<'_>) -> Outcome {
        T::many(self.into(), py)
    }
}

impl<T: Answer> Answer for Option<T> {
    fn answer(self, py: Python<'_>) -> Outcome {
        self.map_or_else(|| Ok(py.None()), |value| value.answer(py))
    }

    fn progress(&self) -> Option<Box<dyn Value>> {
        self.as_ref()?.progress()
    }
}

impl<H: Class + Value + crate::api::Handle> Answer for ManuallyDrop<H> {
    fn answer(self, py: Python<'_>) -> Outcome {
        Held::of_handle(Self::into_inner(self), false).into_object(H::class(py)?)
    }
}

macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Answer $(, $rest: Answer)*> Answer for ($first, $($rest),*) {
            fn answer(self, py: Python<'_>) -> Outcome {
                let ($first, $($rest),*) = self;
                PyTuple::new(py, [$first.answer(py)?, $($rest.answer(py)?),*])?.into_py_any(py)
            }

            fn progress(&self) -> Option<Box<dyn Value>> {
                let ($first, $($rest),*) = self;
                $first.progress()$(.or_else(|| $rest.progress()))*
            }
        }
        tuples!($($rest)*);
    };
}

tuples!(A B C D E F G H I J K L);
