//! The layer's settings, and its start and stop.

use super::checks::Checks;
use super::reuse::{ReuseTest, Subject, is_host_memory};
use super::{allocations, handles, ledger};
use crate::log::{Level, Logger};
use std::cell::Cell;
use std::ffi::c_char;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// The API's result codes.
pub struct Results {
    pub success: u32,
    pub null_pointer: u32,
    pub null_handle: u32,
    pub invalid_handle: u32,
    pub invalid_enum: u32,
    pub invalid_size: u32,
}

pub struct Validator {
    pub(super) checks: AtomicU8,
    pub(super) results: Results,
    pub(super) log: Logger,
    /// It stands in front of an existing library, so it refuses nothing, and trusts no pointer.
    pub(super) is_of_library: bool,
    reuse_test: OnceLock<ReuseTest>,
}

thread_local! {
    /// Whether the last call that failed on this thread was refused here, and not by an adapter.
    pub(super) static FAILED_HERE: Cell<bool> = const { Cell::new(false) };
}

impl Validator {
    /// `log_variable` is the environment variable that configures its log.
    pub const fn new(log_variable: &'static str, results: Results) -> Self {
        // Whoever turns a check on wants its report.
        let log = Logger::new(log_variable, "VALIDATION").with_default(Level::Warning);
        Self { checks: AtomicU8::new(0), results, log, is_of_library: false, reuse_test: OnceLock::new() }
    }

    /// One that reports a wrong call and still passes it on, and so needs no result codes.
    pub const fn of_library(log_variable: &'static str) -> Self {
        let results = Results {
            success: 0,
            null_pointer: 0,
            null_handle: 0,
            invalid_handle: 0,
            invalid_enum: 0,
            invalid_size: 0,
        };
        let mut validator = Self::new(log_variable, results);
        validator.is_of_library = true;
        validator
    }

    pub fn start(&self, checks: Checks) {
        self.log.reconfigure();
        self.checks.store(checks.0, Relaxed);
    }

    pub fn log(&self) -> &Logger {
        &self.log
    }

    /// Replaces the test that takes all host memory to be in use again. A process keeps the one that it first gives.
    pub fn set_reuse_test(&self, test: ReuseTest) {
        self.reuse_test.get_or_init(|| test);
    }

    pub(super) fn may_be_reused(&self, address: usize, subject: Option<Subject>) -> bool {
        match self.reuse_test.get() {
            Some(test) => test(address, subject),
            None => is_host_memory(address),
        }
    }

    /// The reason for the refusal and its result, if that was this thread's last failure.
    pub fn last_refusal(&self) -> Option<(*const c_char, i32)> {
        FAILED_HERE.get().then(crate::last_error::get)
    }

    /// One reference to `handle` is kept on purpose, and is no leak.
    pub fn excuse_leak(&self, handle: usize) {
        if Checks(self.checks.load(Relaxed)).any(Checks::COUNTS_HANDLES) {
            handles::excuse(handle);
        }
    }

    /// Logs what this process has leaked, and forgets every handle and allocation.
    pub fn stop(&self) {
        let checks = Checks(self.checks.swap(0, Relaxed));
        if checks == Checks::NONE {
            return;
        }
        let leaks = if self.is_of_library {
            ledger::drain()
        } else {
            [handles::drain(), allocations::drain()].concat()
        };
        if checks.any(Checks::COUNTS_HANDLES) {
            for leak in &leaks {
                self.log.error(leak);
            }
        }
        let unseen = ledger::UNSEEN_CALLS.load(Relaxed);
        if !leaks.is_empty() && unseen > 0 {
            self.log.warning(format_args!(
                "{unseen} call(s) went to functions that the spec lacks or has not finished, and may have released \
                 some of these"
            ));
        }
        FAILED_HERE.set(false);
        self.log.flush();
    }
}
