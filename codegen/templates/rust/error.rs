//! Errors, with the message of the adapter that failed.

use crate::facts::{self, PREFIX, SUCCESS};
use crate::{Code, Handle, causes, library};
use std::ffi::{CStr, c_void};
use std::sync::OnceLock;
use std::{fmt, iter, mem, ptr};

/// A call that failed.
#[derive(Clone)]
pub struct Error(Box<Failure>);

#[derive(Clone)]
struct Failure {
    code: Code,
    function: &'static str,
    message: String,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    #[cold]
    pub fn new(code: Code, function: &'static str, message: impl Into<String>) -> Self {
        Self(Box::new(Failure { code, function, message: message.into() }))
    }

    pub fn code(&self) -> Code {
        self.0.code
    }

    /// The function that failed, as C names it.
    pub fn function(&self) -> &'static str {
        self.0.function
    }

    /// What the adapter or a layer said, or else what the spec says of this result.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Adds that `array` is empty. It was passed as null, so the C side can only speak of a pointer.
    #[cold]
    pub(crate) fn noting_empty(mut self, array: &str, is_empty: bool) -> Self {
        if is_empty {
            self.0.message = format!("`{array}` is empty. {}", self.0.message).trim_end().to_owned();
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Failure { code, function, message } = &*self.0;
        write!(
            formatter,
            "{function} failed with {code:?}{}{message}",
            if message.is_empty() { "" } else { ": " }
        )
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}

/// The address of each adapter's own handle, which can be asked for the last error. The list only grows, and is read
/// without a lock, which a forked child could find held for good.
static ADAPTERS: Link = OnceLock::new();

type Link = OnceLock<Box<Kept>>;

struct Kept {
    address: usize,
    next: Link,
}

fn kept_adapters() -> impl Iterator<Item = usize> {
    iter::successors(ADAPTERS.get(), |kept| kept.next.get()).map(|kept| kept.address)
}

/// Keeps a reference to each adapter for good, since an adapter's objects end with its last one.
pub(crate) fn keep_adapters<H: Handle + Clone>(adapters: &[H]) {
    for adapter in adapters {
        let keep = || {
            let address = mem::ManuallyDrop::new(adapter.clone()).address();
            library::excuse_leak(address);
            Box::new(Kept { address, next: Link::new() })
        };
        let mut kept = ADAPTERS.get_or_init(keep);
        while kept.address != adapter.address() {
            kept = kept.next.get_or_init(keep);
        }
    }
}

/// # Safety
/// `subject` is null, or a live handle of an adapter's.
#[inline(always)]
pub(crate) unsafe fn check(code: Code, function: &'static str, subject: *mut c_void) -> Result<()> {
    // SAFETY: the caller's promise is the same.
    if code == SUCCESS { Ok(()) } else { Err(unsafe { failure(code, function, subject) }) }
}

#[cold]
#[inline(never)]
unsafe fn failure(code: Code, function: &'static str, subject: *mut c_void) -> Error {
    // SAFETY: the handles are alive, and each begins with a pointer to its adapter's table.
    let table = |handle: *mut c_void| unsafe { *handle.cast::<usize>() };
    let mut adapters = kept_adapters().map(ptr::with_exposed_provenance_mut);
    let adapter = adapters.find(|adapter| !subject.is_null() && table(*adapter) == table(subject));
    // SAFETY: the adapter is alive, and its text lasts until this thread's next failure.
    let text = adapter.map(|adapter| unsafe { facts::last_error(adapter) }).filter(|text| !text.is_null());
    // SAFETY: as above.
    let text = text.map(|text| unsafe { CStr::from_ptr(text) }.to_string_lossy()).unwrap_or_default();
    match own_part(&text, function) {
        "" => Error::new(code, function, cause(code, function)),
        message => Error::new(code, function, message),
    }
}

/// What the spec says of `code`: for this function if it can, and otherwise for any.
fn cause(code: Code, function: &str) -> &'static str {
    let find = |function| causes::ALL.iter().find(|cause| cause.0 == function && cause.1 == code);
    find(function).or_else(|| find("")).map_or("", |cause| cause.2)
}

/// A message starts with the function that it is about, which is an earlier one if this one left none.
fn own_part<'a>(message: &'a str, function: &str) -> &'a str {
    match message.split_once(": ") {
        Some((about, rest)) if about == function => rest,
        Some((about, _)) if about.starts_with(PREFIX) && about.chars().all(char::is_alphanumeric) => "",
        _ => message,
    }
}
