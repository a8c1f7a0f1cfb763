//! The generator's tests, as one program.

mod command;
mod diagnostics;
mod diff;
mod lock;
mod output;
mod project;
mod saved_files;
