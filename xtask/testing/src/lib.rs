//! Builds and stages the libraries, for tests and for `xtask`.

mod command;
mod places;
mod saxpy;
mod tree;

pub use command::{c_compiler, cargo, output, run};
pub use places::{cache, oneapi, root, shared, target};
pub use saxpy::{Saxpy, saxpy};
pub use tree::{Profile, Tree, stage};
