//! What `tenon new` of release 909bb25 put in a project, and today's does not.

pub mod loader;
mod runtime;

pub use runtime::RuntimeCopy;
