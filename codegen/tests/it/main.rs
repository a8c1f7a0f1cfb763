//! The generator's tests, as one program.

mod command;
mod diagnostics;
mod diff;
mod fuzz;
mod headers;
mod known_faults;
mod lock;
mod needs_libclang;
mod output;
mod project;
mod random;
mod reference;
mod saved_files;
