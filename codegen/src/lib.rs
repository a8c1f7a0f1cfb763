//! Turns a YAML description of a C API into everything around it.
//!
//! Data flows one way: [`read`] (files to syntax), [`resolve`] (syntax to the [`model`]),
//! [`check`] (errors and lints), `plan` (the form of each parameter in other languages), [`abi`] (the API against
//! what is released), [`emit`] (the API to files).

pub mod abi;
pub mod check;
pub mod coverage;
pub mod diagnostic;
pub mod dist;
pub mod emit;
pub mod import;
pub mod model;
pub mod read;
pub mod resolve;
pub mod source;

mod deprecated;
mod error;
mod new_project;
mod output;
mod pipeline;
mod plan;
mod program;
mod scratch;
mod yaml_text;

pub use abi::{diff, lock};
pub use diagnostic::Report;
pub use emit::Output;
pub use emit::bindings::{Language, LeftOut};
pub use error::Error;
#[doc(hidden)]
pub use new_project::create_project;
pub use pipeline::{Changes, Checked, Generator};
