//! The file that a run is to replace. It is put back if the run writes nothing.

use super::Runner;
use anyhow::{Context, Result, ensure};
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

pub struct Output<'a> {
    runner: Runner<'a>,
    path: PathBuf,
    earlier: Option<TempPath>,
    /// Tells other runs that this one is adding to the log.
    _lock: Option<File>,
}

impl<'a> Output<'a> {
    pub fn for_trace(runner: Runner<'a>, path: &Path) -> Result<Self> {
        ensure!(!path.exists() || path.is_file(), "{}: it is not a plain file", cannot_write(path));
        let earlier = set_aside(path).with_context(|| cannot_write(path))?;
        Ok(Self { runner, path: path.to_owned(), earlier, _lock: None })
    }

    /// Runs that overlap share a log, as the ranks of one job do.
    pub fn for_text(runner: Runner<'a>, path: &Path) -> Result<Self> {
        let mut output = Self { runner, path: path.to_owned(), earlier: None, _lock: None };
        // A pipe or a terminal has nothing to replace.
        if !path.exists() || path.is_file() {
            output.start_log().with_context(|| cannot_write(path))?;
        }
        Ok(output)
    }

    fn start_log(&mut self) -> Result<()> {
        let open = || File::options().append(true).create(true).open(&self.path);
        let mut log = open()?;
        let is_in_use = matches!(log.try_lock(), Err(TryLockError::WouldBlock));
        if !is_in_use && log.metadata()?.len() > 0 {
            if self.path.is_symlink() {
                log.set_len(0)?;
            } else {
                self.earlier = set_aside(&self.path)?;
                log = open()?;
            }
        }
        // Without the lock, as on a file system that has none, a run by itself still works.
        let _ = log.lock_shared();
        self._lock = Some(log);
        Ok(())
    }
}

impl Drop for Output<'_> {
    fn drop(&mut self) {
        let is_written = self.path.metadata().is_ok_and(|new| new.len() > 0);
        if !is_written
            && let Some(earlier) = self.earlier.take()
            && let Err(mut failure) = earlier.persist(&self.path)
        {
            failure.path.disable_cleanup(true);
            self.runner.say(format_args!(
                "the earlier file is left as {}: {}",
                failure.path.display(),
                failure.error
            ));
        }
    }
}

/// Also proves that the folder can be written. The new name is one that its owner will find, should this
/// process be killed.
fn set_aside(path: &Path) -> Result<Option<TempPath>> {
    let (folder, name) = path.parent().zip(path.file_name()).context("it names no file")?;
    let start: String = name.to_string_lossy().chars().take(48).collect();
    let aside =
        tempfile::Builder::new().prefix(&format!("{start}.earlier-")).tempfile_in(folder)?.into_temp_path();
    if !path.exists() {
        return Ok(None);
    }
    fs::rename(path, &aside)?;
    Ok(Some(aside))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
