//! The API-neutral code that generated code calls.
pub mod env;
pub mod log;

pub mod address;
pub mod fault;
pub mod handshake;
pub mod input;
pub mod last_error;
pub mod loader;
pub mod object;
pub mod output;
pub mod print;
pub mod reply;
pub mod rule;
pub mod validation;
