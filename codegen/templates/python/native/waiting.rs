//! Calls that wait, during which the main thread must go on handling signals.
//!
//! No C call can be cut short. So the main thread first watches the call's handles for a moment, and makes the call
//! itself if their work ends. Otherwise another thread makes it, and is left to finish if a signal's handler raises.

use crate::call::SameThread;
use crate::extent::Int;
use crate::held::Value;
use crate::loans::Loan;
use crate::{in_flight, process};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

pub const SIGNAL_PERIOD: Duration = Duration::from_millis(10);
/// The most bytes that are moved in much less time than a person notices.
const QUICK_BYTES: usize = 16 << 20;
/// A compiler may run on the thread, so it has the stack that a main thread has.
const STACK_SIZE: usize = 8 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Wait {
    Never,
    /// For the work of its handles, or for something unknown if none of them has any.
    ForWork,
    /// For some of that work, and then for a few bytes to move.
    ForFewBytes,
    ForManyBytes,
}

impl Wait {
    pub fn when(condition: impl FnOnce() -> Option<bool>) -> Self {
        if condition() == Some(false) { Self::Never } else { Self::ForWork }
    }

    pub fn moving(condition: impl FnOnce() -> Option<bool>, bytes: impl FnOnce() -> Option<Int>) -> Self {
        if condition() == Some(false) {
            return Self::Never;
        }
        if bytes().is_some_and(|bytes| bytes <= QUICK_BYTES) { Self::ForFewBytes } else { Self::ForManyBytes }
    }

    /// Whether the call would return soon. To find out it waits a little, so it runs without the interpreter lock.
    pub fn is_short<'a>(self, handles: impl Iterator<Item = &'a dyn Value>) -> bool {
        let patience = match self {
            Self::Never => return true,
            Self::ForManyBytes => return false,
            // Beyond this, starting a thread adds little.
            Self::ForWork => Duration::from_millis(1),
            // It may not depend on the work that is watched, so this is only about what a thread costs.
            Self::ForFewBytes => Duration::from_micros(50),
        };
        let (mut is_known, mut start) = (self == Self::ForFewBytes, None);
        for handle in handles {
            while let Some(has_ended) = handle.has_ended() {
                is_known = true;
                if has_ended {
                    break;
                }
                let waited = start.get_or_insert_with(Instant::now).elapsed();
                if waited > patience {
                    return false;
                }
                // Each question is a line in a log, so they get rarer.
                pause(waited / 16);
            }
        }
        is_known
    }
}

fn pause(time: Duration) {
    let start = Instant::now();
    thread::yield_now();
    while start.elapsed() < time {
        thread::yield_now();
    }
}

/// A call that another thread is making.
pub struct Errand<R> {
    result: Receiver<SameThread<R>>,
    is_done: Done,
}

#[derive(Clone, Default)]
struct Done(Arc<AtomicBool>);

impl Value for Done {
    fn has_ended(&self) -> Option<bool> {
        Some(self.0.load(SeqCst))
    }
}

impl<R: 'static> Errand<R> {
    /// # Safety
    /// What `work` borrows stays alive until [`Self::wait`] succeeds, or is given to [`Self::leave`]. It and its
    /// result hold only handles, values and addresses, which any thread may use.
    pub unsafe fn start(work: impl FnOnce() -> R + 'static) -> PyResult<Self> {
        let ((sender, result), is_done) = (mpsc::channel(), Done::default());
        let (work, done) = (SameThread(work), is_done.clone());
        thread::Builder::new().name("py-waiter".into()).stack_size(STACK_SIZE).spawn(move || {
            // If nobody waits any more, the result is dropped here.
            drop(sender.send(SameThread(work.into_inner()())));
            done.0.store(true, SeqCst);
        })?;
        Ok(Self { result, is_done })
    }

    /// Fails with what a signal's handler raises.
    pub fn wait(&self, py: Python<'_>) -> PyResult<R> {
        loop {
            let result = SameThread(&self.result);
            match py.detach(|| result.into_inner().recv_timeout(SIGNAL_PERIOD)) {
                Ok(result) => return Ok(result.into_inner()),
                Err(RecvTimeoutError::Timeout) => py.check_signals().inspect_err(|_| process::note_interrupt())?,
                Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("the call panicked")),
            }
        }
    }

    /// Lets the call go on by itself, with `loans`.
    pub fn leave(self, py: Python<'_>, loans: Vec<Loan>) {
        let line = Arc::as_ptr(&self.is_done.0).addr();
        in_flight::add(py, line, Box::new(self.is_done), loans);
    }
}
