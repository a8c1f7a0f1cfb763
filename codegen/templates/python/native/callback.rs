//! Python functions that the API calls later, on any thread.

use crate::answer::Answer;
use crate::argument::Argument;
use crate::call::Call;
use crate::{in_flight, process};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// How many calls of [`enter`] are under way.
static RUNNING: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    /// This thread's share of [`RUNNING`].
    static RUNNING_HERE: Cell<usize> = const { Cell::new(0) };
    static MUST_NOT_WAIT: Cell<bool> = const { Cell::new(false) };
}

/// A function that is called once.
pub struct Callable(Py<PyAny>);

impl Argument for Callable {
    fn read(object: &Bound<'_, PyAny>, _: &Call) -> PyResult<Self> {
        let function = object.is_callable().then(|| Self(object.clone().unbind()));
        function.ok_or_else(|| PyTypeError::new_err("expected a function"))
    }
}

impl Callable {
    /// It may be told of the end of a command, whose arrays are then the caller's again.
    pub fn call(self, args: impl Answer) {
        enter(|py| {
            in_flight::sweep(py);
            self.call_attached(py, args);
            drop(self);
        });
    }

    /// An exception is reported as unraisable.
    fn call_attached(&self, py: Python<'_>, args: impl Answer) {
        let called = args.answer(py).and_then(|args| match args.bind(py).cast::<PyTuple>() {
            Ok(args) => self.0.call1(py, args),
            Err(_) => self.0.call0(py),
        });
        if let Err(error) = called {
            error.write_unraisable(py, Some(self.0.bind(py)));
        }
    }
}

/// A function that may be called again and again, as its place in [`LASTING`].
pub struct Lasting(usize);

/// The API never gives these back. It is only locked under the interpreter lock.
static LASTING: Mutex<Vec<Py<PyAny>>> = Mutex::new(Vec::new());

fn lasting(_: Python<'_>) -> MutexGuard<'static, Vec<Py<PyAny>>> {
    LASTING.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Argument for Lasting {
    fn read(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<Self> {
        let Callable(function) = Callable::read(object, call)?;
        let mut all = lasting(object.py());
        all.push(function);
        Ok(Self(all.len() - 1))
    }
}

impl Lasting {
    pub fn call(&self, args: impl Answer) {
        enter(|py| {
            let function = lasting(py)[self.0].clone_ref(py);
            Callable(function).call_attached(py, args);
        });
    }
}

/// For when no callback runs any more. A function keeps its module's variables, and so their handles, alive.
pub fn drop_lasting(py: Python<'_>) {
    let functions = std::mem::take(&mut *lasting(py));
    drop(functions);
}

/// Runs `work` with the interpreter lock on a thread that need not be Python's, unless the program is exiting.
pub fn enter<R>(work: impl FnOnce(Python<'_>) -> R) -> Option<R> {
    RUNNING.fetch_add(1, SeqCst);
    RUNNING_HERE.set(RUNNING_HERE.get() + 1);
    let result = if process::is_exiting() { None } else { without_waiting(|| Python::try_attach(work)) };
    RUNNING_HERE.set(RUNNING_HERE.get() - 1);
    RUNNING.fetch_sub(1, SeqCst);
    result
}

pub fn is_any_running() -> bool {
    RUNNING.load(SeqCst) > RUNNING_HERE.get()
}

/// For a forked child, which has only this thread.
pub fn forget_other_threads() {
    RUNNING.store(RUNNING_HERE.get(), SeqCst);
}

/// No object that is collected during `work` waits on this thread, for which the API may itself be waiting.
pub fn without_waiting<R>(work: impl FnOnce() -> R) -> R {
    let earlier = MUST_NOT_WAIT.replace(true);
    let result = work();
    MUST_NOT_WAIT.set(earlier);
    result
}

/// Whether an object that is being collected may wait for commands.
#[pyfunction]
pub fn may_wait() -> bool {
    !MUST_NOT_WAIT.get() && !process::is_exiting()
}
