//! Room for what is needed only during one run.

use crate::Error;
use tempfile::TempDir;

/// A folder that goes when it is dropped.
pub fn folder() -> Result<TempDir, Error> {
    tempfile::tempdir().map_err(|cause| Error::Write { path: std::env::temp_dir(), cause })
}
