//! Why a run failed.

use crate::diagnostic::Report;
use std::path::PathBuf;
use std::{fmt, io};

#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The spec has faults.
    #[error("{0}")]
    Spec(Report),
    #[error("the generated files are out of date:{}", listed(paths))]
    OutOfDate { paths: Vec<PathBuf> },
    #[error("`{}` is in the way, and Tenon did not write it: move it, or choose another folder", path.display())]
    InTheWay { path: PathBuf },
    #[error("this API has no output `{output}`")]
    NoSuchOutput { output: String },
    #[error("`{text}` is no file or folder, and {cause}")]
    NoSuchRevision { text: String, cause: io::Error },
    /// Another program has failed, or a project lacks what a command needs. The text is a whole message.
    #[error("{0}")]
    Failed(String),
    #[error("cannot read `{}`: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write `{}`: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
}

/// A build script's `main` prints its error in this form.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

fn listed(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| format!("\n  {}", path.display())).collect()
}
