//! A spec or a lock as a Git revision has it.

use super::git::Git;
use super::history::Snapshot;
use crate::{Error, scratch};
use std::io;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// A copy of it, which lasts as long as this does.
pub struct Revision {
    path: PathBuf,
    _folder: TempDir,
}

impl Revision {
    /// `text` is `REVISION:PATH` as Git reads it, or a revision alone, which stands for `today` as it was then.
    pub fn new(text: &str, today: &Path) -> Result<Self, Error> {
        let folder = scratch::folder()?;
        match copy(text, today, folder.path()) {
            Ok(path) => Ok(Self { path, _folder: folder }),
            Err(cause) => Err(Error::NoSuchRevision { text: text.to_owned(), cause }),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

fn copy(text: &str, today: &Path, to: &Path) -> io::Result<PathBuf> {
    let (revision, path) = text.split_once(':').unwrap_or((text, ""));
    let (git, path) = if path.is_empty() { place_of(today)? } else { named(path)? };
    let Some(commit) = git.commit(revision)? else {
        return Err(io::Error::other(format!("Git knows no revision `{revision}`")));
    };
    // A fault in it is shown with this path.
    let copy = to.join(format!("{}:{path}", revision.replace('/', "-")).replace('/', "-"));
    if let Some(lock) = git.all_in(&commit, std::slice::from_ref(&path))?.pop().flatten() {
        return std::fs::write(&copy, lock).map(|()| copy);
    }
    let prefix = if path.is_empty() { path.clone() } else { format!("{path}/") };
    Snapshot::new(git, commit, prefix).copy_with_lock(&copy)?;
    if !copy.exists() {
        return Err(io::Error::other(format!(
            "that revision has no spec at `{path}`: write `{revision}:PATH`"
        )));
    }
    Ok(copy)
}

/// The repository that holds a file or a folder on disk, and the way to it from the root.
fn place_of(path: &Path) -> io::Result<(Git, String)> {
    let real =
        path.canonicalize().map_err(|cause| io::Error::other(format!("`{}`: {cause}", path.display())))?;
    let (folder, name) = match (real.parent(), real.file_name()) {
        (Some(folder), Some(name)) if real.is_file() => (folder, name.to_string_lossy()),
        _ => (real.as_path(), "".into()),
    };
    let outside = || io::Error::other(format!("`{}` is in no Git repository", path.display()));
    let (git, prefix) = Git::at(folder).ok_or_else(outside)?.root()?;
    Ok((git, format!("{prefix}{name}").trim_end_matches('/').to_owned()))
}

/// As Git has it, a path is from the root unless it starts with `.` or `..`.
fn named(path: &str) -> io::Result<(Git, String)> {
    let (git, here) = place_of(Path::new("."))?;
    let is_from_here = matches!(path.split('/').next(), Some("." | ".."));
    let whole = if is_from_here { format!("{here}/{path}") } else { path.to_owned() };
    let mut parts = Vec::new();
    for part in whole.split('/') {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop().ok_or_else(|| io::Error::other("the path leaves the repository"))?,
            _ => parts.push(part),
        }
    }
    Ok((git, parts.join("/")))
}
