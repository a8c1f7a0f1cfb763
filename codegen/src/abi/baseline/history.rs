//! Whether a commit holds a spec's lock.

use super::git::Git;
use crate::abi::lock::{FILE_NAME, Lock};
use std::io;
use std::path::Path;

pub enum History {
    /// The lock's text in the latest commit.
    Committed(String),
    /// No commit has the lock yet.
    Uncommitted,
    /// No one commit can tell: the lock is outside Git, ignored by it, or the result of a merge that is under way.
    Untold,
}

/// The history of the lock of the spec in `folder`. `on_disk` is that lock with its text, unless it is missing.
pub fn of_lock(folder: &Path, on_disk: Option<(&Lock, &str)>) -> io::Result<History> {
    let in_spec = Git::at(folder);
    if let Some(git) = &in_spec
        && let Some(history) = committed(git, &format!("./{FILE_NAME}"), on_disk)?
    {
        return Ok(history);
    }
    let Some((lock, _)) = on_disk else { return Ok(History::Untold) };

    // A link may lead to another name, and to another repository.
    let real = folder.join(FILE_NAME).canonicalize()?;
    let name = real.file_name().unwrap_or_default().to_string_lossy();
    let Some(git) = real.parent().and_then(Git::at) else { return Ok(History::Untold) };
    if let Some(history) = committed(&git, &format!("./{name}"), on_disk)? {
        return Ok(history);
    }
    if git.ignores(&name)? {
        return Ok(History::Untold);
    }
    for path in git.moved_away(FILE_NAME)? {
        match committed(&git, &path, on_disk)? {
            Some(History::Committed(text)) if !is_of_same_api(&text, lock) => {}
            Some(history) => return Ok(history),
            None => {}
        }
    }
    if git.is_merging()? { Ok(History::Untold) } else { Ok(History::Uncommitted) }
}

fn committed(git: &Git, path: &str, on_disk: Option<(&Lock, &str)>) -> io::Result<Option<History>> {
    let Some(bytes) = git.committed(path)? else { return Ok(None) };
    let text = String::from_utf8_lossy(&bytes).into_owned();
    // What a merge brings in is committed too, on the other branch.
    let has_changed = on_disk.is_some_and(|(_, now)| !now.lines().eq(text.lines()));
    Ok(Some(if has_changed && git.is_merging()? { History::Untold } else { History::Committed(text) }))
}

fn is_of_same_api(text: &str, lock: &Lock) -> bool {
    lock.function_names().any(|function| text.contains(&format!("  {function}: ")))
}

/// A spec's folder as one commit has it.
pub struct Snapshot {
    /// At the repository's root.
    git: Git,
    commit: String,
    /// The folder's path from the root, which is empty or ends in a slash.
    prefix: String,
}

impl Snapshot {
    pub fn new(git: Git, commit: String, prefix: String) -> Self {
        Self { git, commit, prefix }
    }

    pub fn latest(folder: &Path) -> Option<Self> {
        let (git, prefix) = Git::at(folder)?.root().ok()?;
        Some(Self { git, commit: "HEAD".to_owned(), prefix })
    }

    /// The folder in the last commit that changed its lock. To move the folder is no change.
    pub fn at_last_change_of_lock(mut self) -> Option<Self> {
        loop {
            let path = format!("{}{FILE_NAME}", self.prefix);
            self.commit = self.git.last_change(&self.commit, &path).ok()??;
            let earlier = self.git.moved_from(&self.commit, &path).ok()?;
            let Some(prefix) = earlier.as_deref().and_then(|path| path.strip_suffix(FILE_NAME)) else {
                return Some(self);
            };
            self.prefix = prefix.to_owned();
            self.commit.push('^');
        }
    }

    /// Whether the clone shows what came before the commit.
    pub fn has_its_past(&self) -> bool {
        matches!(self.git.is_cut_off(&self.commit), Ok(false))
    }

    /// Writes the folder's YAML files below `to`.
    pub fn copy_spec(&self, to: &Path) -> io::Result<()> {
        self.copy(&[".yml", ".yaml"], to)
    }

    /// As [`Self::copy_spec`], with all else that decides the ABI in either dialect.
    pub fn copy_with_lock(&self, to: &Path) -> io::Result<()> {
        self.copy(&[".yml", ".yaml", FILE_NAME, "config.ini"], to)
    }

    fn copy(&self, name_ends: &[&str], to: &Path) -> io::Result<()> {
        let is_wanted = |path: &str| {
            name_ends.iter().any(|end| path.to_ascii_lowercase().ends_with(end))
                && !path.contains('\n')
                && !path.split('/').any(|part| part.starts_with('.') || part.is_empty())
        };
        let mut paths = self.git.paths_in(&self.commit)?;
        paths.retain(|path| path.strip_prefix(&self.prefix).is_some_and(is_wanted));
        for (path, content) in paths.iter().zip(self.git.all_in(&self.commit, &paths)?) {
            let Some(content) = content else { continue };
            let copy = to.join(&path[self.prefix.len()..]);
            std::fs::create_dir_all(copy.parent().unwrap_or(to))?;
            std::fs::write(copy, content)?;
        }
        Ok(())
    }
}
