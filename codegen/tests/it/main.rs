//! The generator's tests, as one program.

mod command;
mod diagnostics;
mod diff;
mod headers;
mod lock;
mod needs_libclang;
mod output;
mod project;
mod saved_files;
