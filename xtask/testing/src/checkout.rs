//! A scratch copy of the repository.

use crate::root;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};

/// Makes `to` hold this checkout's files and no others, but for its own `target`. A file that has not
/// changed is left alone, so that builds there stay fresh.
pub fn copy_checkout(to: &Path) -> Result<PathBuf> {
    mirror(root(), to)?;
    Ok(to.to_owned())
}

fn mirror(from: &Path, to: &Path) -> Result<()> {
    let is_own = |name: &std::ffi::OsStr| ["target", ".git", "__pycache__"].iter().any(|own| name == *own);
    fs::create_dir_all(to)?;
    for entry in to.read_dir()? {
        let entry = entry?;
        if !is_own(&entry.file_name()) && !from.join(entry.file_name()).exists() {
            if entry.file_type()?.is_dir() {
                fs::remove_dir_all(entry.path())
            } else {
                fs::remove_file(entry.path())
            }?;
        }
    }
    for entry in from.read_dir()? {
        let entry = entry?;
        let (source, copy) = (entry.path(), to.join(entry.file_name()));
        match entry.file_type()? {
            _ if is_own(&entry.file_name()) || to.starts_with(&source) => {}
            kind if kind.is_dir() => mirror(&source, &copy)?,
            kind if kind.is_file() && fs::read(&copy).ok() != Some(fs::read(&source)?) => {
                _ = fs::copy(&source, &copy)?
            }
            _ => {}
        }
    }
    Ok(())
}
