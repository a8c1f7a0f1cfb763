//! The API-neutral code that generated code calls.
pub mod env;
pub mod log;
