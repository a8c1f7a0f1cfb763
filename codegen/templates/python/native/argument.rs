//! Python's values as Rust's.

use crate::call::Call;
use crate::held::{Class, Held, mismatch};
use crate::memory;
use pyo3::exceptions::{PyDeprecationWarning, PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyDict, PyFrozenSet, PyInt, PySet, PyString};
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
        each(object, call)
    }
}

fn each<T: Item>(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<&'static [T]> {
    if object.len().is_ok_and(|len| len == 0) {
        return Ok(&[]);
    }
    let items = object.try_iter()?.map(|item| T::copy(&item?, call)).collect::<PyResult<Vec<_>>>()?;
    let items = call.keep(items);
    // SAFETY: `ManuallyDrop` is transparent.
    Ok(unsafe { std::slice::from_raw_parts(items.as_ptr().cast(), items.len()) })
}

/// Bytes and text would be taken a character at a time, and a set in no order that the caller chose.
fn numbers<T: Item>(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<&'static [T]> {
    let is_keyed = object.is_instance_of::<PySet>()
        || object.is_instance_of::<PyFrozenSet>()
        || object.is_instance_of::<PyDict>();
    if is_text(object) || is_keyed {
        return Err(mismatch(object, "a sequence of numbers"));
    }
    each(object, call)
}

/// A truth for a size or an address is an argument in the wrong place.
pub fn size(object: &Bound<'_, PyAny>) -> PyResult<usize> {
    if object.is_instance_of::<PyBool>() {
        return Err(mismatch(object, "a number"));
    }
    object.extract()
}

/// Python's or NumPy's `bool`, `None`, or an integer as C would take it.
fn truth(object: &Bound<'_, PyAny>) -> PyResult<bool> {
    if let Ok(truth) = object.extract::<bool>() {
        return Ok(truth);
    }
    // Text such as "no" would be true.
    if is_text(object) {
        return Err(mismatch(object, "a bool"));
    }
    if !object.is_none() && object.extract::<i128>().is_err() {
        let (py, message) = (object.py(), c"pass a bool, not an object that is only tested for truth");
        PyErr::warn(py, &py.get_type::<PyDeprecationWarning>(), message, 2)?;
    }
    object.is_truthy()
}

fn is_text(object: &Bound<'_, PyAny>) -> bool {
    object.is_instance_of::<PyBytes>() || object.is_instance_of::<PyByteArray>() || object.is_instance_of::<PyString>()
}

fn single(object: &Bound<'_, PyAny>) -> PyResult<f32> {
    let number: f64 = object.extract()?;
    if number.is_finite() && (number as f32).is_infinite() {
        return Err(PyOverflowError::new_err(format!("{number:e} is too large for a float of 32 bits")));
    }
    Ok(number as f32)
}

/// The bits of a value of `E`, which may be given plainly, but not as a value of another enum.
pub fn enumerator<E: Class>(object: &Bound<'_, PyAny>) -> PyResult<u64> {
    let class = object.get_type();
    if !object.is_exact_instance_of::<PyInt>() && !class.is(E::class(object.py())?) {
        let is_another = class.module()? == concat!(package!(), ".enums");
        if is_another || object.is_instance_of::<PyBool>() {
            return Err(mismatch(object, E::NAME));
        }
    }
    // A negative value keeps its bits, as it does in C.
    let number = object.extract::<u64>().map(i128::from).or_else(|_| object.extract::<i64>().map(i128::from))?;
    let bits = 8 * size_of::<E>();
    if !(-1 << (bits - 1)..1 << bits).contains(&number) {
        return Err(PyOverflowError::new_err(format!("{number} does not fit in the {bits} bits of {}", E::NAME)));
    }
    Ok(number as u64)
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
    ($($type:ty),* => |$object:ident| $read:expr) => {$(
        by_value!(
            $type,
            |$object, _call| $read,
            fn many(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<&'static [Self]> {
                numbers(object, call)
            }
        );
    )*};
}

numbers!(u16, u32, u64, isize, i16, i32, i64, f64 => |object| object.extract());
numbers!(usize => |object| size(object));
numbers!(f32 => |object| single(object));
// C's `char`, of which an array may be given as bytes.
by_value!(i8, |object, _call| object.extract());
by_value!(bool, |object, _call| truth(object));
by_value!(*mut c_void, |object, call| memory::address(object, true, call));
by_value!(*const c_void, |object, call| Ok(memory::address(object, false, call)?.cast_const()));
by_value!(&'static Held, |object, call| Held::of(object, "a struct", call));
by_value!(
    u8,
    |object, _call| object.extract(),
    fn many(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<&'static [u8]> {
        let array = memory::buffer(object, false, call)?;
        call.note(array);
        let memory::Array { start, size: len, .. } = array;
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

/// A copy of the items, for the call to change.
impl<T: Item + Copy> Argument for Vec<T> {
    fn read(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<Self> {
        T::many(object, call).map(<[T]>::to_vec)
    }
}

impl<T: Argument> Argument for Option<T> {
    fn read(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<Self> {
        (!object.is_none()).then(|| T::read(object, call)).transpose()
    }
}

pub fn c_text(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<&'static CStr> {
    let bytes = match object.cast::<PyBytes>() {
        Ok(bytes) => bytes.as_bytes().to_vec(),
        Err(_) => OsString::from(object.extract::<PathBuf>()?).into_vec(),
    };
    let text: &'static CString = call.keep(CString::new(bytes)?);
    Ok(text)
}

fn sized_text(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<&'static str> {
    let text = object.cast::<PyString>().map_err(|_| mismatch(object, "str"))?.to_str()?;
    // A NUL follows, for a library that keeps the text and later forgets its length.
    let kept: &'static String = call.keep(format!("{text}\0"));
    Ok(&kept[..text.len()])
}

macro_rules! texts {
    ($type:ty, $read:ident) => {
        by_value!(
            $type,
            |object, call| $read(object, call),
            fn many(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<&'static [Self]> {
                // One text would be taken a character at a time.
                if is_text(object) { Err(mismatch(object, "a sequence of texts")) } else { each(object, call) }
            }
        );
    };
}

texts!(&'static CStr, c_text);
texts!(&'static str, sized_text);
