//! Work that is done when Python collects an object, where no exception can be raised.

use crate::process;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use std::cell::{Cell, RefCell};
use std::ffi::{c_int, c_void};
use std::mem::ManuallyDrop;
use std::ptr;

thread_local! {
    static DEPTH: Cell<usize> = const { Cell::new(0) };
    /// What a signal's handler raised inside a destructor. The interpreter may be gone when the thread ends.
    static POSTPONED: ManuallyDrop<RefCell<Option<PyErr>>> = const { ManuallyDrop::new(RefCell::new(None)) };
}

/// Runs `work`, and leaves alone the exception that may be on its way up. What a signal's handler raises in it, such
/// as `KeyboardInterrupt`, is raised in the next statement. Python would only print it.
pub fn run(py: Python<'_>, work: impl FnOnce() -> PyResult<()>) {
    let underway = PyErr::take(py);
    DEPTH.set(DEPTH.get() + 1);
    if let Err(error) = work() {
        let is_failed_call = error.get_type(py).module().is_ok_and(|it| it == concat!(package!(), ".common"));
        if is_failed_call || process::is_exiting() || !process::is_main_thread(py).unwrap_or(false) {
            error.write_unraisable(py, None);
        } else {
            POSTPONED.with(|it| it.replace(Some(error)));
        }
    }
    DEPTH.set(DEPTH.get() - 1);
    if DEPTH.get() == 0 && POSTPONED.with(|it| it.borrow().is_some()) {
        // SAFETY: the function ignores its argument. If Python has no room for it, the next destructor tries again.
        unsafe { ffi::Py_AddPendingCall(Some(raise_postponed), ptr::null_mut()) };
    }
    if let Some(error) = underway {
        error.restore(py);
    }
}

extern "C" fn raise_postponed(_: *mut c_void) -> c_int {
    if DEPTH.get() > 0 {
        return 0;
    }
    let Some(error) = POSTPONED.with(|it| it.take()) else { return 0 };
    // SAFETY: Python makes its pending calls with the interpreter lock held.
    unsafe { Python::attach_unchecked(|py| error.restore(py)) };
    -1
}

/// Calls `function(*args)` when it is collected. Unlike `weakref.finalize` it loses no Ctrl-C, and at exit it runs
/// only once nothing refers to it.
#[pyclass(frozen)]
pub struct Destructor {
    function: Py<PyAny>,
    args: Py<PyTuple>,
}

#[pymethods]
impl Destructor {
    #[new]
    #[pyo3(signature = (function, *args))]
    fn new(function: Py<PyAny>, args: Py<PyTuple>) -> Self {
        Self { function, args }
    }
}

impl Drop for Destructor {
    fn drop(&mut self) {
        Python::attach(|py| run(py, || self.function.call1(py, self.args.bind(py)).map(drop)));
    }
}
