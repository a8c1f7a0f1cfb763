//! Turns a YAML description of a C API into everything around it.
//!
//! Data flows one way: [`read`] (files to syntax), [`model`] (syntax to the resolved API),
//! [`check`] (errors, lints, ABI comparison), [`emit`] (the API to files).

pub mod check;
pub mod coverage;
pub mod diagnostic;
pub mod diff;
pub mod emit;
pub mod import;
pub mod lock;
pub mod model;
pub mod read;
pub mod source;

mod error;
mod output;
mod pipeline;
mod yaml_text;

pub use diagnostic::Report;
pub use error::Error;
#[doc(hidden)]
pub use output::fresh::create_project;
pub use pipeline::{Changes, Checked, Generator};
