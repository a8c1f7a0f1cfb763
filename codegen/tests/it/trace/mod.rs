//! `tenon trace`, on the library in `tests/traced` and on real ones.

mod calls;
mod command;
mod fixture;
mod needs_pocl;
mod needs_sqlite;
mod validation;
