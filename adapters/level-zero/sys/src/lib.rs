//! The part of Level Zero's C API that the adapter and the software driver use.
//!
//! There are types and constants only: the adapter looks its functions up at run time. The bindings are
//! committed, so that a build needs no libclang; `tests/it/main.rs` says how to remake them.

#[allow(nonstandard_style, clippy::undocumented_unsafe_blocks)]
#[rustfmt::skip]
mod bindings;
mod intel;

pub use bindings::*;
pub use intel::*;
