//! Python functions that the API calls, on any thread.

use crate::answer::Answer;
use crate::argument::Argument;
use crate::call::Call;
use crate::{in_flight, process};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// How many calls of [`enter`] are under way.
static RUNNING: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    /// This thread's share of [`RUNNING`].
    static RUNNING_HERE: Cell<usize> = const { Cell::new(0) };
    static MUST_NOT_WAIT: Cell<bool> = const { Cell::new(false) };
}

/// What a function gives back to C, which gets zero in place of `None` or an exception.
pub trait Reply: Default {
    fn of(object: &Bound<'_, PyAny>) -> PyResult<Self>;
}

impl Reply for () {
    fn of(_: &Bound<'_, PyAny>) -> PyResult<()> {
        Ok(())
    }
}

impl<T: Argument + Default> Reply for T {
    fn of(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        let reply = Option::<T>::read(object, &Call::new(&PyTuple::empty(object.py())))?;
        Ok(reply.unwrap_or_default())
    }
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
    pub fn call<R: Reply>(self, args: impl Answer) -> R {
        let reply = enter(|py| {
            in_flight::sweep(py);
            let reply = self.call_and_report(py, args);
            drop(self);
            reply
        });
        reply.unwrap_or_default()
    }

    /// An exception is reported as unraisable.
    fn call_and_report<R: Reply>(&self, py: Python<'_>, args: impl Answer) -> R {
        self.call_attached(py, args).unwrap_or_else(|error| {
            error.write_unraisable(py, Some(self.0.bind(py)));
            R::default()
        })
    }

    fn call_attached<R: Reply>(&self, py: Python<'_>, args: impl Answer) -> PyResult<R> {
        let reply = match args.answer(py)?.bind(py).cast::<PyTuple>() {
            Ok(args) => self.0.call1(py, args)?,
            Err(_) => self.0.call0(py)?,
        };
        R::of(reply.bind(py))
    }
}

/// The first exception of a call's [`Scoped`] functions.
pub type Raised = Arc<Mutex<Option<PyErr>>>;

/// A function that is called only during the call, which raises its exception.
pub struct Scoped {
    function: Callable,
    raised: Raised,
}

impl Argument for Scoped {
    fn read(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<Self> {
        let raised = Arc::clone(call.raised.get_or_init(Raised::default));
        Ok(Self { function: Callable::read(object, call)?, raised })
    }
}

impl Scoped {
    /// After an exception the function is called no more.
    pub fn call<R: Reply>(&self, args: impl Answer) -> R {
        let raised = || self.raised.lock().unwrap_or_else(PoisonError::into_inner);
        let mut reply = R::default();
        let work = |py: Python<'_>| {
            if raised().is_some() {
                return;
            }
            match self.function.call_attached(py, args) {
                Ok(given) => reply = given,
                Err(error) => drop(raised().replace(error)),
            }
        };
        // A call that an exit handler makes still needs its callbacks. Any other thread could be killed in one.
        if process::is_exiting_here() {
            process::attach(work);
        } else {
            enter(work);
        }
        reply
    }
}

/// A function that may be called again and again, as its key in [`LASTING`].
pub struct Lasting(usize);

/// The API may never give these back. It is only locked under the interpreter lock.
static LASTING: Mutex<BTreeMap<usize, Py<PyAny>>> = Mutex::new(BTreeMap::new());

fn lasting(_: Python<'_>) -> MutexGuard<'static, BTreeMap<usize, Py<PyAny>>> {
    LASTING.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Argument for Lasting {
    fn read(object: &Bound<'_, PyAny>, call: &Call) -> PyResult<Self> {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        let (Callable(function), key) = (Callable::read(object, call)?, NEXT.fetch_add(1, SeqCst));
        lasting(object.py()).insert(key, function);
        Ok(Self(key))
    }
}

impl Lasting {
    pub fn call<R: Reply>(&self, args: impl Answer) -> R {
        let reply = enter(|py| {
            let function = lasting(py)[&self.0].clone_ref(py);
            Callable(function).call_and_report(py, args)
        });
        reply.unwrap_or_default()
    }
}

impl Drop for Lasting {
    fn drop(&mut self) {
        enter(|py| {
            // Dropping it may run any Python code, so the table is unlocked first.
            let function = lasting(py).remove(&self.0);
            drop(function);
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
