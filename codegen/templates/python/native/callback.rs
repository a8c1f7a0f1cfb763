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

/// How many calls of [`enter`] are under way.
static RUNNING: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    /// This thread's share of [`RUNNING`].
    static RUNNING_HERE: Cell<usize> = const { Cell::new(0) };
    static MUST_NOT_WAIT: Cell<bool> = const { Cell::new(false) };
}

pub struct Callable(Py<PyAny>);

impl Argument for Callable {
    fn read(object: &Bound<'_, PyAny>, _: &Call) -> PyResult<Self> {
        let function = object.is_callable().then(|| Self(object.clone().unbind()));
        function.ok_or_else(|| PyTypeError::new_err("expected a function"))
    }
}

impl Callable {
    /// An exception is reported as unraisable.
    pub fn call(&self, args: impl Answer) {
        enter(|py| self.call_attached(py, args));
    }

    /// A callback that is called once may tell of the end of a command, whose arrays are then the caller's again.
    pub fn call_once(self, args: impl Answer) {
        enter(|py| {
            in_flight::sweep(py);
            self.call_attached(py, args);
            drop(self);
        });
    }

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
