//! The generator's tests, as one program.

mod command;
mod compatibility;
mod constants;
mod coverage;
mod diagnostics;
mod dialects;
mod diff;
mod fuzz;
mod headers;
mod history;
mod known_faults;
mod left_out;
mod lock;
mod lock_formats;
mod needs_libclang;
mod needs_shared;
mod new_project;
mod only;
mod output;
mod project;
mod random;
mod reference;
mod reference_pages;
mod runtime;
mod saved_files;
mod shared_counts;
