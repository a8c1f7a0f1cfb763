//! The adapters that were left out, and why.

use std::path::PathBuf;
use tenon_runtime::fork::Lock;

/// What the last init left out.
pub static SKIPPED: Lock<Vec<Skipped>> = Lock::new(Vec::new());

#[derive(Clone)]
pub struct Skipped {
    pub name: String,
    pub path: Option<PathBuf>,
    pub reason: String,
}
