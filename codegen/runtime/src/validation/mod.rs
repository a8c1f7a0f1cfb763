//! The API-neutral half of a validation layer.
//!
//! A generated entry point opens a [`Call`], shows it each argument, calls on if nothing is wrong, and
//! then tells its [`Outcome`] what the call made. A process has one table of handles and one of
//! allocations. Neither uses anything that is destroyed while the process exits.

mod allocations;
mod call;
mod finding;
mod handles;
mod nested;
mod outcome;
mod reuse;

pub use call::{Call, Enumeration, Operand};
pub use handles::Kind;
pub use nested::Link;
pub use outcome::{Made, Outcome, Taken};
pub use reuse::{ReuseTest, Subject, is_host_memory};

use crate::log::{Level, Logger};
use std::backtrace::Backtrace;
use std::cell::Cell;
use std::ffi::c_char;
use std::fmt;
use std::ops::BitOr;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// A set of things to check.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Checks(u8);

impl Checks {
    pub const NONE: Self = Self(0);
    /// Nulls, enums, flags and the spec's rules.
    pub const PARAMETERS: Self = Self(1);
    /// Ranges of allocations, and the spec's `bounds`.
    pub const BOUNDS: Self = Self(2);
    /// Handles that are dead, foreign or of another kind, and memory that has been freed.
    pub const LIFETIMES: Self = Self(4);
    /// What has not been given back at teardown.
    pub const LEAKS: Self = Self(8);
    /// Where in the program each handle and allocation was made.
    pub const BACKTRACES: Self = Self(16);

    /// A call has been refused, so a later failure below must replace that as the last error.
    const HAS_REFUSED: Self = Self(32);

    const COUNTS_HANDLES: Self = Self(Self::LIFETIMES.0 | Self::LEAKS.0);
    const FOLLOWS_ALLOCATIONS: Self = Self(Self::COUNTS_HANDLES.0 | Self::BOUNDS.0);
    const LOOKS_INTO_CHAINS: Self = Self(Self::PARAMETERS.0 | Self::BOUNDS.0 | Self::LIFETIMES.0);
    const NEEDS_RESULTS: Self = Self(Self::FOLLOWS_ALLOCATIONS.0 | Self::HAS_REFUSED.0);

    #[inline]
    fn any(self, of: Self) -> bool {
        self.0 & of.0 != 0
    }
}

impl BitOr for Checks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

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
    checks: AtomicU8,
    results: Results,
    log: Logger,
    reuse_test: OnceLock<ReuseTest>,
}

thread_local! {
    /// Whether the last call that failed on this thread was refused here, and not by an adapter.
    static FAILED_HERE: Cell<bool> = const { Cell::new(false) };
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

    fn may_be_reused(&self, address: usize, subject: Option<Subject>) -> bool {
        match self.reuse_test.get() {
            Some(test) => test(address, subject),
            None => is_host_memory(address),
        }
    }

    /// With `ONLY_PARAMETERS` the other checks are compiled out, and a call that turns out to need them is suspect.
    #[inline]
    pub fn call<const EXPLAINS: bool, const ONLY_PARAMETERS: bool>(
        &'static self,
        function: &'static str,
    ) -> Call<EXPLAINS> {
        let wanted = Checks(self.checks.load(Relaxed));
        let checks = if ONLY_PARAMETERS { Checks::PARAMETERS } else { wanted };
        Call::new(Site { validator: self, function, checks }, checks != wanted)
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

    /// Logs what has leaked, and forgets every handle and allocation.
    pub fn stop(&self) {
        let checks = Checks(self.checks.swap(0, Relaxed));
        if checks == Checks::NONE {
            return;
        }
        let (handles, allocations) = (handles::drain(), allocations::drain());
        if checks.any(Checks::COUNTS_HANDLES) {
            handles.iter().for_each(|leak| self.log.error(leak));
            allocations.iter().for_each(|leak| self.log.error(leak));
        }
        FAILED_HERE.set(false);
        self.log.flush();
    }
}

/// The call that is being checked.
#[derive(Clone, Copy)]
struct Site {
    validator: &'static Validator,
    function: &'static str,
    checks: Checks,
}

impl Site {
    fn origin(self) -> Origin {
        let backtrace = self.checks.any(Checks::BACKTRACES).then(|| Box::new(Backtrace::force_capture()));
        Origin { function: self.function, backtrace }
    }
}

/// Where a handle or an allocation came from.
#[derive(Default)]
struct Origin {
    function: &'static str,
    backtrace: Option<Box<Backtrace>>,
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "made by {}", self.function)?;
        match &self.backtrace {
            Some(backtrace) => write!(formatter, ", at:\n{}", backtrace.to_string().trim_end()),
            None => Ok(()),
        }
    }
}
