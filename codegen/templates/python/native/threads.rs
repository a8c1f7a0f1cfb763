//! Handles that threads may not share: the spec's `threads`.
//!
//! Calls with a movable handle take turns, by one lock for the whole package, since a child uses its parent too.
//! A bound handle is refused on any thread but the one that received it.

use crate::call::SameThread;
use crate::held::Value;
use crate::loans::Loan;
use crate::waiting::SIGNAL_PERIOD;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};

/// The thread whose turn it is.
static HOLDER: Mutex<Option<ThreadId>> = Mutex::new(None);
static TURN_ENDED: Condvar = Condvar::new();
/// It is only locked under the interpreter lock.
static POSTPONED: Mutex<Vec<Leftover>> = Mutex::new(Vec::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What limits the threads that may use one handle, or a struct that holds some.
#[derive(Clone, Copy, Default)]
pub struct Limits {
    pub home: Option<ThreadId>,
    pub takes_turns: bool,
}

impl Limits {
    pub fn of(handle: &dyn Value) -> Self {
        Self { home: handle.is_bound().then(|| thread::current().id()), takes_turns: handle.takes_turns() }
    }

    pub fn and(self, other: Self) -> Self {
        Self { home: self.home.or(other.home), takes_turns: self.takes_turns || other.takes_turns }
    }

    pub fn are_none(self) -> bool {
        self.home.is_none() && !self.takes_turns
    }

    fn is_at_home(self) -> bool {
        self.home.is_none_or(|home| home == thread::current().id())
    }

    pub fn expect_home(self) -> PyResult<()> {
        if self.is_at_home() {
            return Ok(());
        }
        Err(PyRuntimeError::new_err("only the thread that made it may use it, as the spec's `threads` says"))
    }
}

/// While it lasts, no other thread uses a movable handle.
pub struct Turn {
    /// A callback's calls share the turn of the call that runs it.
    is_outermost: bool,
}

impl Turn {
    /// Fails with what a signal's handler raises.
    pub fn take(py: Python<'_>) -> PyResult<Self> {
        if let Some(turn) = Self::claim(lock(&HOLDER)) {
            return Ok(turn);
        }
        loop {
            let turn = py.detach(|| {
                let waited = TURN_ENDED.wait_timeout_while(lock(&HOLDER), SIGNAL_PERIOD, |holder| holder.is_some());
                Self::claim(waited.unwrap_or_else(PoisonError::into_inner).0)
            });
            match turn {
                Some(turn) => return Ok(turn),
                None => py.check_signals()?,
            }
        }
    }

    fn claim(mut holder: MutexGuard<'_, Option<ThreadId>>) -> Option<Self> {
        let this = thread::current().id();
        match *holder {
            Some(other) if other != this => None,
            _ => Some(Self { is_outermost: holder.replace(this).is_none() }),
        }
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        if self.is_outermost {
            *lock(&HOLDER) = None;
            TURN_ENDED.notify_one();
        }
    }
}

/// A handle that has been collected, with what must outlive it.
pub struct Leftover {
    pub limits: Limits,
    pub handle: SameThread<Box<dyn Value>>,
    pub loans: Vec<Loan>,
}

/// Releases it now if this thread may, and otherwise after the next call of one that may.
pub fn release(py: Python<'_>, leftover: Leftover) {
    lock(&POSTPONED).push(leftover);
    release_postponed(py);
}

pub fn release_postponed(py: Python<'_>) {
    while let Some((Leftover { handle, loans, .. }, turn)) = next_to_release() {
        py.detach(|| drop(handle));
        drop((turn, loans));
    }
}

fn next_to_release() -> Option<(Leftover, Option<Turn>)> {
    let mut postponed = lock(&POSTPONED);
    for index in 0..postponed.len() {
        let limits = postponed[index].limits;
        if !limits.is_at_home() {
            continue;
        }
        let turn = if limits.takes_turns { Turn::claim(lock(&HOLDER)) } else { None };
        if turn.is_some() || !limits.takes_turns {
            return Some((postponed.swap_remove(index), turn));
        }
    }
    None
}

/// For a forked child, which has only this thread.
pub fn forget_other_threads() {
    lock(&HOLDER).take_if(|holder| *holder != thread::current().id());
}
