//! The Rust value inside a Python object, whose class is written in Python.

use crate::call::{Call, Kept, Outcome, SameThread};
use crate::loans::{Loan, Store};
use crate::waiting::Errand;
use crate::{callback, destructor, in_flight, process};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyType;
use std::any::Any;
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A type that has a class in the Python package.
pub trait Class: Any {
    const NAME: &'static str;

    fn class(py: Python<'_>) -> PyResult<&Bound<'_, PyType>>;
}

/// What the spec says of a struct or a kind of handle.
pub trait Value: Any {
    /// Whether its work has ended. `None` if it has no such thing as work.
    fn has_ended(&self) -> Option<bool> {
        None
    }

    /// Another reference, with which to ask [`Self::has_ended`] later.
    fn follow(&self) -> Option<Box<dyn Value>> {
        None
    }

    /// Whether releasing it now would wait for its work.
    fn release_waits(&self) -> bool {
        false
    }

    /// Whether it cannot be retained, so that what is made of it cannot keep it alive.
    fn has_one_owner(&self) -> bool {
        false
    }
}

#[pyclass(frozen)]
pub struct Held {
    value: ManuallyDrop<Box<dyn Value>>,
    /// That of a handle; 0 for a struct.
    #[pyo3(get)]
    pub address: usize,
    /// Cleared for a handle that somebody else will release.
    is_owned: AtomicBool,
    pub kept: Kept,
    pub store: Store,
}

// SAFETY: a handle is `Send` and `Sync`, and a struct is only read, as is all that it keeps.
unsafe impl Send for Held {}
// SAFETY: as for `Send`.
unsafe impl Sync for Held {}

impl Held {
    pub fn of_struct<T: Value>(value: T, kept: Kept) -> Self {
        let store = Store::default();
        Self { value: ManuallyDrop::new(Box::new(value)), address: 0, is_owned: true.into(), kept, store }
    }

    pub fn of_handle<H: Value + crate::api::Handle>(handle: H, is_owned: bool) -> Self {
        let address = handle.address();
        Self {
            value: ManuallyDrop::new(Box::new(handle)),
            address,
            is_owned: is_owned.into(),
            kept: Kept::default(),
            store: Store::default(),
        }
    }

    pub fn value<T: Class>(&self) -> Option<&T> {
        (self.inner() as &dyn Any).downcast_ref()
    }

    pub fn inner(&self) -> &dyn Value {
        &**self.value
    }

    /// Adds the loans for all the memory that the API can reach through it.
    pub fn lend(&self, loans: &mut Vec<Loan>) {
        loans.extend(self.store.lend());
        self.kept.lend(0, loans);
    }

    /// A new object of `class` that holds this.
    pub fn into_object(self, class: &Bound<'_, PyType>) -> Outcome {
        Ok(class.call_method1(intern!(class.py(), "_of"), (self,))?.unbind())
    }

    /// What `object` holds, which `call` keeps alive from now on. `expected` is for the error.
    pub fn of(object: &Bound<'_, PyAny>, expected: &str, call: &Call) -> PyResult<&'static Self> {
        let held =
            object.getattr_opt(intern!(object.py(), "_held"))?.ok_or_else(|| mismatch(object, expected))?;
        let held = held.cast_into().map_err(|_| PyValueError::new_err("it has been released"))?;
        Ok(call.keep_object(held))
    }

    pub fn borrow<T: Class>(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<&'static T> {
        Self::of(object, T::NAME, call)?.value().ok_or_else(|| mismatch(object, T::NAME))
    }

    /// Takes the handle out of `object`, which is then as if released.
    pub fn surrender<H: Class>(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<H> {
        let handle = Self::borrow::<H>(object, call)?;
        Self::of(object, H::NAME, call)?.is_owned.store(false, Relaxed);
        object.setattr(intern!(object.py(), "_held"), object.py().None())?;
        // SAFETY: the original will not be dropped now.
        Ok(unsafe { std::ptr::read(handle) })
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        if self.is_owned.load(Relaxed) {
            // SAFETY: it is not used again.
            let value = SameThread(unsafe { ManuallyDrop::take(&mut self.value) });
            if self.address != 0 {
                Python::attach(|py| release(py, value, self.store.lend()));
            }
        }
    }
}

/// Drops a handle, without the interpreter lock, since a release may wait for a callback.
fn release(py: Python<'_>, handle: SameThread<Box<dyn Value>>, stored: Option<Loan>) {
    let is_in_callback = !callback::may_wait() && !process::is_exiting();
    let (handle, may_be_long) = py.detach(|| {
        // What is made over the caller's memory may wait until the device is done with that.
        let may_be_long = stored.is_some() || handle.inner().release_waits();
        if is_in_callback || may_be_long {
            let is_long = may_be_long && handle.inner().has_ended() != Some(true);
            return (Some(handle), is_long);
        }
        drop(handle);
        (None, false)
    });
    let Some(handle) = handle else { return };
    if may_be_long && process::is_exiting_in_haste() {
        return std::mem::forget((handle, stored));
    }
    destructor::run(py, || {
        let heeds_signals = may_be_long && callback::may_wait() && process::is_main_thread(py).unwrap_or(false);
        if !is_in_callback && !heeds_signals {
            py.detach(|| drop(handle));
        } else {
            // SAFETY: it borrows nothing, and is a handle.
            let errand = unsafe { Errand::start(move || drop(handle)) }?;
            if is_in_callback {
                errand.leave(py, Vec::from_iter(stored));
                return Ok(());
            }
            if let Err(interrupt) = errand.wait(py) {
                errand.leave(py, Vec::from_iter(stored));
                return Err(interrupt);
            }
        }
        in_flight::sweep(py);
        Ok(())
    });
}

pub fn mismatch(object: &Bound<'_, PyAny>, expected: &str) -> PyErr {
    let found = object.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    PyTypeError::new_err(format!("expected {expected}, not {found}"))
}

macro_rules! class {
    ($type:ty, $module:literal, $name:expr) => {
        impl crate::held::Class for $type {
            const NAME: &'static str = $name;

            fn class(py: pyo3::Python<'_>) -> pyo3::PyResult<&pyo3::Bound<'_, pyo3::types::PyType>> {
                static CLASS: pyo3::sync::PyOnceLock<pyo3::Py<pyo3::types::PyType>> =
                    pyo3::sync::PyOnceLock::new();
                CLASS.import(py, concat!(package!(), ".", $module), $name)
            }
        }
    };
}

macro_rules! enumeration {
    ($name:ident) => {
        class!(api::$name, "enums", stringify!($name));
        by_value!(api::$name, |object, _call| crate::argument::enumerator::<Self>(object).map(Self));
        answer!(api::$name, |value, py| Ok(<Self as crate::held::Class>::class(py)?.call1((value.0,))?.unbind()));
    };
}

macro_rules! record {
    ($name:ident $(<$life:lifetime>)?) => {
        class!(api::$name $(<$life>)?, "objects", stringify!($name));
        impl Value for api::$name $(<$life>)? {}
        by_value!(api::$name $(<$life>)?, |object, call| Held::borrow(object, call).copied());
        answer!(api::$name $(<$life>)?, |value, py| Held::of_struct(value, Default::default()).into_object(<Self as crate::held::Class>::class(py)?));
    };
}

macro_rules! handle {
    ($name:ident) => {
        class!(api::$name, "objects", stringify!($name));

        impl Answer for api::$name {
            fn answer(self, py: Python<'_>) -> Outcome {
                Held::of_handle(self, true).into_object(<Self as Class>::class(py)?)
            }

            fn progress(&self) -> Option<Box<dyn Value>> {
                Value::follow(self)
            }
        }

        impl Argument for api::$name {
            fn read(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<Self> {
                Held::surrender(object, call)
            }
        }

        impl Item for api::$name {
            fn copy(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<std::mem::ManuallyDrop<Self>> {
                // SAFETY: the copy is never dropped, and `call` keeps the original.
                Ok(std::mem::ManuallyDrop::new(unsafe { std::ptr::read(<Self as Item>::one(object, call)?) }))
            }

            fn one(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<&'static Self> {
                Held::borrow(object, call)
            }
        }
    };
}
