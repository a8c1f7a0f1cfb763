//! The layer's settings, and its start and stop.

use super::checks::Checks;
use super::reuse::{ReuseTest, Subject, is_host_memory};
use super::{allocations, handles};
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
        Self { checks: AtomicU8::new(0), results, log, reuse_test: OnceLock::new() }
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
        let (handles, allocations) = (handles::drain(), allocations::drain());
        if checks.any(Checks::COUNTS_HANDLES) {
            for leak in handles.iter().chain(&allocations) {
                self.log.error(leak);
            }
        }
        FAILED_HERE.set(false);
        self.log.flush();
    }
}
