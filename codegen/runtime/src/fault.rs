//! What a shim can find wrong with a call, in terms that any API has a result code for.

use std::any::Any;
use std::fmt;

/// Each `&str` is the name of a parameter or a field.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    NullHandle(&'static str),
    NullPointer(&'static str),
    Misaligned(&'static str),
    /// A handle of another adapter's, or of another kind.
    ForeignHandle {
        name: &'static str,
        /// The number of the kind that was expected.
        kind: u32,
    },
    /// A release with no reference left to give back.
    OverReleased(&'static str),
    /// An array longer than memory could hold.
    TooLong(&'static str),
    /// A value that its enum does not have.
    UnknownValue(&'static str),
    /// A query's answer does not fit.
    TooSmall {
        needed: usize,
        given: usize,
    },
    /// The adapter reported success without setting an output that was asked for.
    Unset(&'static str),
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NullHandle(name) | Self::NullPointer(name) => write!(formatter, "{name} is null"),
            Self::Misaligned(name) => write!(formatter, "{name} is not aligned for its type"),
            Self::ForeignHandle { name, .. } => {
                write!(formatter, "{name} belongs to another adapter or is another kind of handle")
            }
            Self::OverReleased(name) => write!(formatter, "{name} has no reference left to release"),
            Self::TooLong(name) => write!(formatter, "the length of {name} is impossible"),
            Self::UnknownValue(name) => write!(formatter, "{name} has a value that its enum lacks"),
            Self::TooSmall { needed, given } => {
                write!(formatter, "the answer takes {needed} bytes, and the buffer has {given}")
            }
            Self::Unset(name) => write!(formatter, "the adapter did not set {name}"),
        }
    }
}

impl std::error::Error for Fault {}

/// What a caught panic said.
pub fn panic_message(payload: &(dyn Any + Send)) -> &str {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    text.or_else(|| payload.downcast_ref::<&str>().copied()).unwrap_or("a panic with no message")
}
