//! The main thread, forks and exit.

use crate::waiting::SIGNAL_PERIOD;
use crate::{callback, in_flight, threads};
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};

/// How long an exit waits for work in flight, so that a leak check finds its handles released.
const EXIT_PATIENCE: Duration = Duration::from_millis(500);

static IS_EXITING: AtomicBool = AtomicBool::new(false);
static WAS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

thread_local! {
    static IS_MAIN: Cell<Option<bool>> = const { Cell::new(None) };
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    py.import("atexit")?.call_method1("register", (wrap_pyfunction!(at_exit, module)?,))?;
    let hooks = [("after_in_child", wrap_pyfunction!(after_fork, module)?)].into_py_dict(py)?;
    py.import("os")?.call_method("register_at_fork", (), Some(&hooks))?;
    is_main_thread(py).map(drop)
}

/// Python handles signals on this thread alone.
pub fn is_main_thread(py: Python<'_>) -> PyResult<bool> {
    if let Some(is_main) = IS_MAIN.get() {
        return Ok(is_main);
    }
    let threading = py.import("threading")?;
    let is_main = threading.call_method0("main_thread")?.getattr("ident")?.eq(threading.call_method0("get_ident")?)?;
    IS_MAIN.set(Some(is_main));
    Ok(is_main)
}

pub fn is_exiting() -> bool {
    IS_EXITING.load(SeqCst)
}

/// Whether this is the thread that is taking the interpreter down.
pub fn is_exiting_here() -> bool {
    is_exiting() && IS_MAIN.get() == Some(true)
}

/// As `Python::try_attach`, but it also serves the thread that is taking the interpreter down.
pub fn attach(work: impl FnOnce(Python<'_>)) {
    // SAFETY: the main thread's state is found for as long as there is an interpreter, whose lock it may take.
    unsafe {
        if is_exiting_here() && !pyo3::ffi::PyGILState_GetThisThreadState().is_null() {
            return Python::attach_unchecked(work);
        }
    }
    Python::try_attach(work);
}

pub fn note_interrupt() {
    WAS_INTERRUPTED.store(true, SeqCst);
}

/// Whoever has interrupted a wait does not want the exit to take it up again.
pub fn is_exiting_in_haste() -> bool {
    is_exiting() && WAS_INTERRUPTED.load(SeqCst)
}

#[pyfunction]
fn after_fork(py: Python<'_>) {
    IS_MAIN.set(Some(true));
    callback::forget_other_threads();
    threads::forget_other_threads();
    in_flight::abandon(py);
}

/// Waits for the callbacks that are running, and lets no other start. An interpreter that is ending kills each
/// thread that wants its lock, and killing one of an adapter's or a driver's aborts the process.
#[pyfunction]
fn at_exit(py: Python<'_>) -> PyResult<()> {
    IS_EXITING.store(true, SeqCst);
    IS_MAIN.set(Some(true));
    while callback::is_any_running() {
        py.detach(|| thread::sleep(SIGNAL_PERIOD / 10));
        if let Err(error) = py.check_signals() {
            error.write_unraisable(py, None);
            return die_of_interrupt(py);
        }
    }
    callback::drop_lasting(py);
    let start = Instant::now();
    in_flight::sweep(py);
    while !in_flight::is_empty(py) && !is_exiting_in_haste() && start.elapsed() < EXIT_PATIENCE {
        py.detach(|| thread::sleep(SIGNAL_PERIOD / 10));
        py.check_signals().inspect_err(|_| note_interrupt())?;
        in_flight::sweep(py);
    }
    Ok(())
}

/// The interpreter cannot be taken down under a callback, so the process ends as Ctrl-C ends any other.
fn die_of_interrupt(py: Python<'_>) -> PyResult<()> {
    if let Err(error) = py.import("sys")?.getattr("stdout")?.call_method0("flush") {
        error.write_unraisable(py, None);
    }
    let signal = py.import("signal")?;
    let interrupt = signal.getattr("SIGINT")?;
    signal.call_method1("signal", (&interrupt, signal.getattr("SIG_DFL")?))?;
    signal.call_method1("raise_signal", (interrupt,)).map(drop)
}
