//! One call from Python: its arguments in order, and whatever their Rust forms borrow from.
//!
//! Those forms say `'static` but last only as long as the `Call`, or the struct that it makes. That holds because
//! only the generated functions use them, and each passes them straight on.

use crate::answer::Answer;
use crate::argument::{Argument, Item};
use crate::callback::Raised;
use crate::extent::Given;
use crate::held::{Class, Held, Value};
use crate::loans::Loan;
use crate::memory::Array;
use crate::threads::{self, Limits, Turn};
use crate::{api, exception, in_flight};
use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use std::any::Any;
use std::cell::{Cell, OnceCell, Ref, RefCell};
use std::sync::PoisonError;
use std::sync::atomic::Ordering::Relaxed;

pub type Outcome = PyResult<Py<PyAny>>;
pub type Function = fn(&Call<'_>) -> Outcome;

/// What borrowed values point into.
#[derive(Default)]
pub struct Kept {
    /// Each with the name of its argument, as the arrays are.
    pub objects: Vec<(&'static str, Py<Held>)>,
    values: Vec<Box<dyn Any>>,
    arrays: Vec<(&'static str, Array)>,
    /// For each array that was given as an address.
    loans: Vec<Loan>,
}

impl Kept {
    /// Adds its own loans, and those of its objects after the first `skipped`.
    pub fn lend(&self, skipped: usize, loans: &mut Vec<Loan>) {
        loans.extend_from_slice(&self.loans);
        for (_, held) in self.objects.iter().skip(skipped) {
            held.get().lend(loans);
        }
    }

    /// Those of all its objects.
    pub fn limits(&self) -> Limits {
        self.objects.iter().fold(Limits::default(), |limits, (_, held)| limits.and(held.get().limits))
    }

    fn array(&self, name: &str) -> Option<Array> {
        self.arrays.iter().find(|(known, _)| *known == name).map(|(_, array)| *array)
    }
}

pub struct Call<'py> {
    pub args: Bound<'py, PyTuple>,
    next: Cell<usize>,
    name: Cell<&'static str>,
    pub kept: RefCell<Kept>,
    pub raised: OnceCell<Raised>,
    /// It takes or gives a handle that threads may not share, so no other thread may make it.
    pub is_confined: Cell<bool>,
    turn: OnceCell<Turn>,
}

impl Drop for Call<'_> {
    fn drop(&mut self) {
        if self.is_confined.get() {
            self.turn.take();
            threads::release_postponed(self.py());
        }
    }
}

/// Lets a value cross `detach`, which stays on this thread. Only an `Errand` takes one further.
pub struct SameThread<T>(pub T);

// SAFETY: it stays here unless any thread may use it, and holds no Python object that needs the interpreter lock.
unsafe impl<T> Send for SameThread<T> {}

impl<T> SameThread<T> {
    pub fn into_inner(self) -> T {
        self.0
    }

    pub fn inner(&self) -> &T {
        &self.0
    }
}

// SAFETY: as for `Send`.
unsafe impl<T> Sync for SameThread<T> {}

/// `error`, with the argument that it is about.
#[cold]
pub fn blamed(py: Python<'_>, argument: &str, error: PyErr) -> PyErr {
    let message = format!("argument `{argument}`: {}", error.value(py));
    // Some exceptions, such as those of Unicode, cannot be made from a message.
    error.get_type(py).call1((message,)).map_or(error, PyErr::from_value)
}

impl<'py> Call<'py> {
    pub fn new(args: &Bound<'py, PyTuple>) -> Self {
        let (next, name, kept, raised, is_confined, turn) = Default::default();
        Self { args: args.clone(), next, name, kept, raised, is_confined, turn }
    }

    pub fn py(&self) -> Python<'py> {
        self.args.py()
    }

    pub fn read<T: Argument>(&self, name: &'static str) -> PyResult<T> {
        self.name.set(name);
        let object = self.args.get_borrowed_item(self.next.replace(self.next.get() + 1))?;
        T::read(&object, self).map_err(|error| self.blame(error))
    }

    fn blame(&self, error: PyErr) -> PyErr {
        blamed(self.py(), self.name.get(), error)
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

    /// Makes sure that this thread may use `held` until the call ends.
    #[cold]
    pub fn admit(&self, held: &Held) -> PyResult<()> {
        self.is_confined.set(true);
        held.limits.expect_home()?;
        if held.limits.takes_turns && self.turn.get().is_none() {
            drop(self.turn.set(Turn::take(self.py())?));
        }
        if held.is_busy.load(Relaxed) {
            return Err(PyRuntimeError::new_err("the call that runs this callback is still using it"));
        }
        Ok(())
    }

    pub fn keep_object(&self, held: Bound<'_, Held>) -> &'static Held {
        let inner = std::ptr::from_ref(held.get());
        self.kept.borrow_mut().objects.push((self.name.get(), held.unbind()));
        // SAFETY: as in `keep`.
        unsafe { &*inner }
    }

    pub fn lend(&self, loan: Loan) {
        self.kept.borrow_mut().loans.push(loan);
    }

    /// For [`Self::lend_since`].
    pub fn mark(&self) -> usize {
        self.kept.borrow().values.len()
    }

    /// Makes a loan of the values that have been kept since `mark`.
    pub fn lend_since(&self, mark: usize) {
        let values = self.kept.borrow_mut().values.split_off(mark);
        self.lend(Loan::new(values));
    }

    /// Lends all of its arguments after the first `skipped` objects, since a library copies nothing that it stores.
    pub fn lend_all(&self, skipped: usize) {
        self.lend_since(0);
        let kept = &mut *self.kept.borrow_mut();
        let objects = kept.objects.iter().skip(skipped);
        kept.loans.extend(objects.map(|(_, held)| Loan::new(held.clone_ref(self.py()))));
    }

    /// Lets each handle in `answer` keep the call's own handles alive.
    pub fn with_parents(&self, answer: Outcome) -> Outcome {
        let (answer, mut parents) = (answer?, Vec::new());
        for (_, held) in self.kept.borrow().objects.iter().filter(|(_, held)| held.get().address != 0) {
            Held::add_as_parent(held.bind(self.py()), &mut parents);
        }
        for held in Held::all_in(answer.bind(self.py())) {
            held.get().parents.get_or_init(|| parents.clone());
        }
        Ok(answer)
    }

    /// Notes that the argument being read is `array`.
    pub fn note(&self, array: Array) {
        self.kept.borrow_mut().arrays.push((self.name.get(), array));
    }

    /// `None` if the caller gave a number or nothing there.
    pub fn array(&self, given: Given) -> Option<Array> {
        let kept = self.kept.borrow();
        match given {
            Given::Argument(name) => kept.array(name),
            Given::Field(name, field) => {
                let (_, held) = kept.objects.iter().find(|(known, _)| *known == name)?;
                held.get().kept.array(field)
            }
        }
    }

    pub fn arrays(&self) -> Ref<'_, [(&'static str, Array)]> {
        Ref::map(self.kept.borrow(), |kept| kept.arrays.as_slice())
    }

    /// Asks the API a query without the interpreter lock.
    pub fn query<R>(&self, query: impl Fn() -> api::Result<R>) -> Option<R> {
        let mut answer = None;
        self.detached(&mut || answer = query().ok());
        answer
    }

    /// Calls the API without the interpreter lock.
    #[inline]
    pub fn run<R: Answer>(&self, work: impl FnOnce() -> api::Result<R>) -> Outcome {
        let (mut work, mut result) = (Some(work), None);
        self.detached(&mut || result = work.take().map(|work| work()));
        self.check(result.expect("the work has run"))?.answer(self.py())
    }

    pub fn detached(&self, work: &mut dyn FnMut()) {
        let work = SameThread(work);
        self.set_busy(true);
        self.py().detach(|| work.into_inner()());
        self.set_busy(false);
    }

    #[inline]
    fn set_busy(&self, is_busy: bool) {
        if self.is_confined.get() {
            for (_, held) in &self.kept.borrow().objects {
                held.get().is_busy.store(is_busy, Relaxed);
            }
        }
    }

    /// As [`Self::run`], for a method that takes nothing.
    pub fn ask<T: Item, R: Answer>(&self, method: fn(&T) -> api::Result<R>) -> Outcome {
        let object = self.read("self")?;
        self.run(|| method(object))
    }

    /// As [`Self::ask`], for the query by which a caller learns that its arrays are its own again.
    pub fn ask_progress<T: Item, R: Answer>(&self, method: fn(&T) -> api::Result<R>) -> Outcome {
        let answer = self.ask(method);
        in_flight::sweep(self.py());
        answer
    }

    pub fn get<T: Item, R: Answer>(&self, getter: fn(&T) -> R) -> Outcome {
        getter(self.read("self")?).answer(self.py())
    }

    pub fn check<T>(&self, result: api::Result<T>) -> PyResult<T> {
        let raised = self.raised.get().and_then(|it| it.lock().unwrap_or_else(PoisonError::into_inner).take());
        if let Some(error) = raised {
            // A release may wait for a callback.
            let result = SameThread(result);
            self.py().detach(|| drop(result));
            return Err(error);
        }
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
    pub fn hold<T: Value>(&self, value: T) -> Outcome {
        Ok(Py::new(self.py(), Held::of_struct(value, self.kept.take()))?.into_any())
    }
}
