//! One call from Python: its arguments in order, and whatever their Rust forms borrow from.
//!
//! Those forms say `'static` but last only as long as the `Call`, or the struct that it makes. That holds because
//! only the generated functions use them, and each passes them straight on.

use crate::answer::Answer;
use crate::argument::{Argument, Item};
use crate::held::{Class, Held};
use crate::{api, exception};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use std::any::Any;
use std::cell::{Cell, RefCell};

pub type Outcome = PyResult<Py<PyAny>>;
pub type Function = fn(&Call<'_>) -> Outcome;

/// What borrowed values point into.
#[derive(Default)]
pub struct Kept {
    objects: Vec<Py<Held>>,
    values: Vec<Box<dyn Any>>,
}

pub struct Call<'py> {
    args: Bound<'py, PyTuple>,
    next: Cell<usize>,
    name: Cell<&'static str>,
    kept: RefCell<Kept>,
    /// The bytes at each address that came with a size.
    sizes: RefCell<Vec<(&'static str, usize)>>,
}

/// Lets a value cross `detach`, which stays on this thread. Only a handle, which is `Send`, ever goes further.
pub struct SameThread<T>(pub T);

// SAFETY: it stays here unless it is `Send`, and holds no Python object that needs the interpreter lock.
unsafe impl<T> Send for SameThread<T> {}

impl<T> SameThread<T> {
    pub fn into_inner(self) -> T {
        self.0
    }
}

pub fn wide(number: impl TryInto<i128>) -> i128 {
    number.try_into().unwrap_or(i128::MAX)
}

impl<'py> Call<'py> {
    pub fn new(args: &Bound<'py, PyTuple>) -> Self {
        let (next, name, kept, sizes) = Default::default();
        Self { args: args.clone(), next, name, kept, sizes }
    }

    pub fn py(&self) -> Python<'py> {
        self.args.py()
    }

    pub fn read<T: Argument>(&self, name: &'static str) -> PyResult<T> {
        self.name.set(name);
        let object = self.args.get_borrowed_item(self.next.replace(self.next.get() + 1))?;
        T::read(&object, self).map_err(|error| self.blame(error))
    }

    #[cold]
    fn blame(&self, error: PyErr) -> PyErr {
        let message = format!("argument `{}`: {}", self.name.get(), error.value(self.py()));
        PyErr::from_type(error.get_type(self.py()), message)
    }

    /// Whether any of the next `count` arguments is not `None`. If none is, they are passed over.
    pub fn gives(&self, count: usize) -> bool {
        let next = self.next.get();
        let gives = self.args.iter_borrowed().skip(next).take(count).any(|object| !object.is_none());
        self.next.set(if gives { next } else { next + count });
        gives
    }

    pub fn keep<T: Any>(&self, value: T) -> &'static mut T {
        let mut kept = self.kept.borrow_mut();
        kept.values.push(Box::new(value));
        let value =
            kept.values.last_mut().and_then(|value| value.downcast_mut::<T>()).expect("it was just added");
        // SAFETY: a box's contents do not move. See the top of the module for the lifetime.
        unsafe { &mut *std::ptr::from_mut(value) }
    }

    pub fn keep_object(&self, held: Bound<'_, Held>) -> &'static Held {
        let inner = std::ptr::from_ref(held.get());
        self.kept.borrow_mut().objects.push(held.unbind());
        // SAFETY: as in `keep`.
        unsafe { &*inner }
    }

    /// Notes that the address being read has `size` bytes.
    pub fn note_size(&self, size: usize) {
        self.sizes.borrow_mut().push((self.name.get(), size));
    }

    /// Refuses an array that is shorter than what will be used of it.
    pub fn spans(&self, name: &str, needed: i128) -> PyResult<()> {
        match self.sizes.borrow().iter().find(|(known, size)| *known == name && (*size as i128) < needed) {
            Some((_, size)) => {
                Err(PyValueError::new_err(format!("argument `{name}` has {size} bytes, not {needed}")))
            }
            None => Ok(()),
        }
    }

    /// Calls the API without the interpreter lock.
    #[inline]
    pub fn run<R: Answer>(&self, work: impl FnOnce() -> api::Result<R>) -> Outcome {
        let (mut work, mut result) = (Some(work), None);
        self.detached(&mut || result = work.take().map(|work| work()));
        self.check(result.expect("the work has run"))?.answer(self.py())
    }

    fn detached(&self, work: &mut dyn FnMut()) {
        let work = SameThread(work);
        self.py().detach(|| work.into_inner()());
    }

    /// As [`Self::run`], for a method that takes nothing.
    pub fn ask<T: Item, R: Answer>(&self, method: fn(&T) -> api::Result<R>) -> Outcome {
        let object = self.read("self")?;
        self.run(|| method(object))
    }

    pub fn get<T: Item, R: Answer>(&self, getter: fn(&T) -> R) -> Outcome {
        getter(self.read("self")?).answer(self.py())
    }

    pub fn check<T>(&self, result: api::Result<T>) -> PyResult<T> {
        result.map_err(|error| exception(self.py(), &error))
    }

    /// A copy of `link` to put in a chain, if it is an `L`.
    pub fn link<L: Class + Copy>(&self, link: &Held) -> Option<&'static mut L> {
        link.value().map(|link: &L| self.keep(*link))
    }

    pub fn wrong_link(&self) -> PyErr {
        self.blame(PyTypeError::new_err("one of these structs does not extend this one"))
    }

    /// A struct, with all that it borrows from.
    pub fn hold<T: Class>(&self, value: T) -> Outcome {
        Ok(Py::new(self.py(), Held::of_struct(value, self.kept.take()))?.into_any())
    }
}
