//! The API-neutral code that generated code calls.

pub mod address;
pub mod env;
pub mod fault;
pub mod handshake;
pub mod input;
pub mod last_error;
pub mod loader;
pub mod log;
pub mod mock;
pub mod object;
pub mod output;
pub mod print;
pub mod reply;
pub mod rule;
pub mod trace;
pub mod validation;
pub mod xpti;

/// The parameter block of a call: a pointer to each of these variables.
#[macro_export]
macro_rules! block {
    ($($argument:ident),*) => {
        [$((&raw mut $argument).cast::<::core::ffi::c_void>()),*]
    };
}
