//! Python functions that the API calls later, on any thread.

use crate::answer::Answer;
use crate::argument::Argument;
use crate::call::Call;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{PoisonError, RwLock};

static IS_STOPPED: AtomicBool = AtomicBool::new(false);
/// Each callback shares it while it runs.
static RUNNING: RwLock<()> = RwLock::new(());

thread_local! {
    static IS_INSIDE: Cell<bool> = const { Cell::new(false) };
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
        // Only `stop_callbacks` makes the lock refuse, and waiting for it could be waiting for ourselves.
        let Some(_running) = RUNNING.try_read().ok().filter(|_| !IS_STOPPED.load(SeqCst)) else { return };
        let was_inside = IS_INSIDE.replace(true);
        Python::try_attach(|py| {
            let called = args.answer(py).and_then(|args| match args.bind(py).cast::<PyTuple>() {
                Ok(args) => self.0.call1(py, args),
                Err(_) => self.0.call0(py),
            });
            if let Err(error) = called {
                error.write_unraisable(py, Some(self.0.bind(py)));
            }
        });
        IS_INSIDE.set(was_inside);
    }
}

/// Python may collect any object during a callback, and what waits for the callback must then do so elsewhere.
#[pyfunction]
pub fn is_in_callback() -> bool {
    IS_INSIDE.get()
}

/// Waits for the callbacks that are running, and lets no other start. An interpreter that is ending kills each
/// thread that wants its lock, and killing one of an adapter's or a driver's aborts the process.
#[pyfunction]
pub fn stop_callbacks(py: Python<'_>) {
    IS_STOPPED.store(true, SeqCst);
    py.detach(|| drop(RUNNING.write().unwrap_or_else(PoisonError::into_inner)));
}
