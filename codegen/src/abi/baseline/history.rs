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
    lock.function_ids.keys().any(|function| text.contains(&format!("  {function}: ")))
}

/// Writes the committed YAML files of the spec in `folder` below `to`.
pub fn copy_committed_spec(folder: &Path, to: &Path) -> io::Result<()> {
    let Some(git) = Git::at(folder) else { return Ok(()) };
    let is_wanted = |path: &String| {
        let is_yaml = [".yml", ".yaml"].iter().any(|end| path.to_ascii_lowercase().ends_with(end));
        is_yaml
            && !path.contains('\n')
            && !path.split('/').any(|part| part.starts_with('.') || part.is_empty())
    };
    let paths: Vec<_> =
        git.committed_paths()?.into_iter().filter(is_wanted).map(|it| format!("./{it}")).collect();
    for (path, content) in paths.iter().zip(git.all_committed(&paths)?) {
        let Some(content) = content else { continue };
        let copy = to.join(path);
        std::fs::create_dir_all(copy.parent().unwrap_or(to))?;
        std::fs::write(copy, content)?;
    }
    Ok(())
}
