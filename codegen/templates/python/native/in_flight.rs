//! Work that has outlived its call, with the loans that it needs.
//!
//! A sweep drops the loans of work that has ended. One follows each wait, and a thread makes one when nothing else
//! has for a while. Work that never ends keeps its loans for good, so they outlast the interpreter.

use crate::held::Value;
use crate::loans::{Loan, Loans};
use crate::{callback, process};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, thread};

/// A sweep gives a line up once it has met this much work that has not ended.
const LOOKAHEAD: usize = 8;
/// A line is swept as it grows, each time by this much.
const GROWTH: usize = 32;
const SWEEPER_PAUSE: Duration = Duration::from_millis(10);

struct Work {
    progress: Box<dyn Value>,
    /// Taken by the first sweep to find it ended, though another may still hold the work.
    loans: Mutex<Vec<Loan>>,
}

// SAFETY: the progress is a handle or a flag, which are `Send` and `Sync`.
unsafe impl Send for Work {}
// SAFETY: as for `Send`.
unsafe impl Sync for Work {}

/// Each line has the work of one handle, the oldest first.
type Lines = BTreeMap<usize, VecDeque<Arc<Work>>>;

static LINES: Mutex<Lines> = Mutex::new(BTreeMap::new());
static HAS_SWEEPER: AtomicBool = AtomicBool::new(false);
static WAS_SWEPT: AtomicBool = AtomicBool::new(false);
static RECORDER: PyOnceLock<Py<PyAny>> = PyOnceLock::new();

/// It is only locked under the interpreter lock, and so never at a fork.
fn lines(_: Python<'_>) -> MutexGuard<'static, Lines> {
    LINES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn is_empty(py: Python<'_>) -> bool {
    lines(py).is_empty()
}

/// Keeps `loans` until `progress` says that the work has ended.
pub fn add(py: Python<'_>, line: usize, progress: Box<dyn Value>, loans: Vec<Loan>) {
    let length = {
        let mut lines = lines(py);
        let works = lines.entry(line).or_default();
        works.push_back(Arc::new(Work { progress, loans: Mutex::new(loans) }));
        works.len()
    };
    if length % GROWTH == 0 {
        sweep_lines(py, 1);
    }
    if !process::is_exiting() && !HAS_SWEEPER.swap(true, Relaxed) {
        // Without the thread, the next wait sweeps.
        let started = thread::Builder::new().name("py-sweeper".into()).spawn(sweep_until_empty);
        HAS_SWEEPER.store(started.is_ok(), Relaxed);
    }
}

/// Names a function `(handle, loans) -> bool` that is offered the loans of each command. It takes them where the
/// handle only records the command, to be run later.
#[pyfunction]
pub fn set_recorder(py: Python<'_>, recorder: Py<PyAny>) {
    RECORDER.get_or_init(py, || recorder);
}

pub fn is_recorded(handle: &Bound<'_, PyAny>, loans: &[Loan]) -> PyResult<bool> {
    let py = handle.py();
    let Some(recorder) = RECORDER.get(py) else { return Ok(false) };
    recorder.call1(py, (handle, Loans(loans.to_vec())))?.is_truthy(py)
}

pub fn sweep(py: Python<'_>) {
    sweep_lines(py, LOOKAHEAD);
}

fn sweep_lines(py: Python<'_>, lookahead: usize) {
    let keys: Vec<usize> = lines(py).keys().copied().collect();
    for line in keys {
        WAS_SWEPT.store(true, Relaxed);
        // Whoever sweeps has not asked to wait for what these loans hold.
        callback::without_waiting(|| sweep_line(py, line, lookahead));
    }
}

fn sweep_line(py: Python<'_>, line: usize, lookahead: usize) {
    let mut unended = 0;
    while unended < lookahead {
        let next = lines(py).get(&line).and_then(|works| works.get(unended)).cloned();
        let Some(work) = next else { return };
        let asked = &*work;
        if py.detach(move || asked.has_ended()) {
            remove(py, line, &work);
            let loans = mem::take(&mut *work.loans.lock().unwrap_or_else(PoisonError::into_inner));
            drop(loans);
            py.detach(move || drop(work));
        } else {
            unended += 1;
        }
    }
}

impl Work {
    fn has_ended(&self) -> bool {
        self.progress.has_ended() == Some(true)
    }
}

/// Another thread may have removed it already.
fn remove(py: Python<'_>, line: usize, work: &Arc<Work>) {
    let mut lines = lines(py);
    let Some(works) = lines.get_mut(&line) else { return };
    if let Some(place) = works.iter().position(|other| Arc::ptr_eq(other, work)) {
        works.remove(place);
    }
    if works.is_empty() {
        lines.remove(&line);
    }
}

fn sweep_until_empty() {
    loop {
        thread::sleep(SWEEPER_PAUSE);
        if WAS_SWEPT.swap(false, Relaxed) {
            continue;
        }
        let goes_on = callback::enter(|py| {
            sweep(py);
            let goes_on = !is_empty(py);
            HAS_SWEEPER.store(goes_on, Relaxed);
            goes_on
        });
        if goes_on != Some(true) {
            return;
        }
    }
}

/// For a forked child, in which the parent's work never ends.
pub fn abandon(py: Python<'_>) {
    mem::forget(mem::take(&mut *lines(py)));
    HAS_SWEEPER.store(false, Relaxed);
}
