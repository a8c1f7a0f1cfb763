//! Calling the API, and saying what must come of a call.

use super::Code;
use std::panic;
use std::ptr::null;
use std::sync::OnceLock;
use std::time::{Duration, Instant};
use ur_sys::Functions;

pub(super) static FUNCTIONS: OnceLock<Functions> = OnceLock::new();

pub fn functions() -> &'static Functions {
    FUNCTIONS.get().expect("the loader is open")
}

/// Calls a function of the loader.
macro_rules! call {
    ($function:ident($($argument:expr),* $(,)?)) => {{
        // SAFETY: cases pass what the spec asks for, and keep memory that a command names until they have been
        // cleaned up after. What an adapter does wrong with it harms only the worker process.
        #[allow(clippy::macro_metavars_in_unsafe)]
        let code = unsafe { (crate::harness::functions().$function)($($argument),*) };
        crate::harness::Outcome { function: stringify!($function), code, value: () }
    }};
}

/// Calls a function whose last parameter, left out here, receives its product.
macro_rules! make {
    ($function:ident($($argument:expr),* $(,)?)) => {{
        let mut product = Default::default();
        call!($function($($argument,)* &mut product)).map(|()| product)
    }};
}

/// Calls a function that ends in a wait list and an event, which come from `tail`.
macro_rules! enqueue {
    ($tail:expr, $function:ident($($argument:expr),* $(,)?)) => {
        $tail.submit(|queue, count, waits, event| call!($function(queue, $($argument,)* count, waits, event)))
    };
}

/// A call that has been made, and what it gave if it succeeded.
#[must_use = "say what the result must be"]
pub struct Outcome<T = ()> {
    pub function: &'static str,
    pub code: Code,
    pub value: T,
}

impl<T> Outcome<T> {
    #[track_caller]
    pub fn succeeds(self) -> T {
        assert!(self.code == Code::SUCCESS, "{} gave {:?}{}", self.function, self.code, explanation());
        self.value
    }

    /// For a function that no query advertises, so that the only way to learn of it is to try.
    #[track_caller]
    pub fn or_skip(self) -> T {
        if self.is_unsupported() {
            skip(format!("{} is unsupported", self.function));
        }
        self.succeeds()
    }

    /// Upstream's loader gives UNINITIALIZED for a function that an adapter lacks.
    pub fn is_unsupported(&self) -> bool {
        [Code::ERROR_UNSUPPORTED_FEATURE, Code::ERROR_UNINITIALIZED].contains(&self.code)
    }

    #[track_caller]
    pub fn fails(self, expected: Code) {
        self.fails_with_one_of(&[expected]);
    }

    #[track_caller]
    pub fn fails_with_one_of(self, expected: &[Code]) {
        assert!(expected.contains(&self.code), "{} gave {:?}, not {expected:?}", self.function, self.code);
    }

    /// Any error will do, where the spec names none.
    #[track_caller]
    pub fn fails_somehow(self) {
        assert!(self.code != Code::SUCCESS, "{} succeeded, and should have been refused", self.function);
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Outcome<U> {
        Outcome { function: self.function, code: self.code, value: change(self.value) }
    }
}

/// What a skipped case unwinds with: the reason.
pub struct Skip(pub String);

pub fn skip(reason: impl Into<String>) -> ! {
    panic::resume_unwind(Box::new(Skip(reason.into())))
}

/// Waits for something that the API gives no way to wait for. The supervisor ends a case that hangs.
pub fn eventually(what: &str, holds: impl Fn() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < Duration::from_secs(10), "it never comes about that {what}");
        std::thread::yield_now();
    }
}

/// An array as the API takes it: null if it is empty.
pub fn list<T>(items: &[T]) -> *const T {
    if items.is_empty() { null() } else { items.as_ptr() }
}

/// An untyped pointer to `value`, for `pNext` and for user data.
pub fn pointer<T>(value: &T) -> *mut std::ffi::c_void {
    std::ptr::from_ref(value).cast_mut().cast()
}

fn explanation() -> String {
    let message = super::loader::last_error();
    if message.is_empty() { message } else { format!(" (last error: {message})") }
}
