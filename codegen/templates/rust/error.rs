//! Errors, with the API's own message.

use crate::{Code, causes};
use std::fmt;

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

    /// What the library, the adapter or a layer said, or else what the spec says of this result.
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

/// With the API's own message if it has one, and otherwise with the spec's.
#[cold]
pub(crate) fn failed(code: Code, function: &'static str, message: Option<String>) -> Error {
    match message {
        Some(message) if !message.is_empty() => Error::new(code, function, message),
        _ => Error::new(code, function, cause(code, function)),
    }
}

/// What the spec says of `code`: for this function if it can, and otherwise for any.
fn cause(code: Code, function: &str) -> &'static str {
    let find = |function| causes::ALL.iter().find(|cause| cause.0 == function && cause.1 == code);
    find(function).or_else(|| find("")).map_or("", |cause| cause.2)
}
