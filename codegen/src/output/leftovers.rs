//! The temporary files of a run that was interrupted.
//!
//! A run holds a shared lock on each folder while it has such files there, and the system takes the lock back
//! however the run ends. So those in a folder that nobody has locked are nobody's.

use super::has_banner;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

pub const PREFIX: &str = ".tenon-";
pub const SUFFIX: &str = ".tmp";

/// Keeps other runs from taking this one's temporary files in `folder` for leftovers, until it is dropped.
/// A file system without locks gives nothing, and there two runs at once may make each other fail.
pub fn claim(folder: &Path) -> Option<File> {
    let claim = File::open(folder).ok()?;
    claim.lock_shared().ok()?;
    Some(claim)
}

/// Those directly in `folder`. There are none in a folder that does not exist or cannot be listed.
pub fn find(folder: &Path) -> Vec<PathBuf> {
    let (Ok(lock), Ok(entries)) = (File::open(folder), fs::read_dir(folder)) else { return Vec::new() };
    if let Err(TryLockError::WouldBlock) = lock.try_lock() {
        return Vec::new();
    }
    let files = entries.flatten().filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
    files.map(|entry| entry.path()).filter(|path| is_temporary(path)).collect()
}

pub fn is_temporary(path: &Path) -> bool {
    let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    name.starts_with(PREFIX) && name.ends_with(SUFFIX) || is_of_first_release(name, path)
}

/// The first release wrote `.tenon` and six letters or digits. A user's `.tenonconfig` has that form too, so
/// what is in the file decides.
fn is_of_first_release(name: &str, path: &Path) -> bool {
    let Some(random) = name.strip_prefix(".tenon") else { return false };
    if random.len() != 6 || !random.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return false;
    }
    let is_ours =
        |text: String| text.is_empty() || has_banner(&text) || text.starts_with("# The frozen ABI.");
    fs::read_to_string(path).is_ok_and(is_ours)
}
