//! What Git has committed of one folder. Nothing here changes a repository.

use std::ffi::OsStr;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// A hook sets these for its own repository, in terms of a folder that is not ours.
const HOOK_VARIABLES: [&str; 4] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"];

pub struct Git {
    folder: PathBuf,
}

impl Git {
    /// `None` if `folder` lies in no repository.
    pub fn at(folder: &Path) -> Option<Self> {
        let folder = folder.canonicalize().ok()?;
        let is_inside = folder.ancestors().any(|above| above.join(".git").exists());
        is_inside.then_some(Self { folder })
    }

    /// The file at `path` in the latest commit, through any link. A path that starts with `./` is below the
    /// folder, and any other below the repository's root.
    pub fn committed(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.all_in("HEAD", &[path.to_owned()])?.pop().flatten())
    }

    pub fn all_in(&self, commit: &str, paths: &[String]) -> io::Result<Vec<Option<Vec<u8>>>> {
        // From a file, since Git would wait for us to read while we waited for it to.
        let mut requests = tempfile::tempfile()?;
        paths.iter().try_for_each(|path| writeln!(requests, "{commit}:{path}"))?;
        requests.rewind()?;
        let mut command = self.command(["cat-file", "--batch", "--follow-symlinks"]);
        let answers = succeeded(command.stdin(requests).output()?)?;
        let mut rest = answers.as_slice();
        let mut next = |_| next_answer(&mut rest).ok_or_else(|| io::Error::other("its answer is cut short"));
        paths.iter().map(&mut next).collect()
    }

    /// The files below the folder that `commit` has.
    pub fn paths_in(&self, commit: &str) -> io::Result<Vec<String>> {
        self.paths(["ls-tree", "-r", "-z", "--name-only", commit])
    }

    /// The same repository from its root, and the way from there to the folder.
    pub fn root(&self) -> io::Result<(Self, String)> {
        let prefix = self.line(["rev-parse", "--show-prefix"])?;
        let folder = self.folder.ancestors().nth(prefix.matches('/').count()).unwrap_or(&self.folder);
        Ok((Self { folder: folder.to_owned() }, prefix))
    }

    /// The last commit up to `until` that changed the file at `path`.
    pub fn last_change(&self, until: &str, path: &str) -> io::Result<Option<String>> {
        let commit = self.line(["rev-list", "-1", until, "--", &format!(":(literal){path}")])?;
        Ok((!commit.is_empty()).then_some(commit))
    }

    /// Where the file at `path`, from the root, was before `commit`, if that only moved it.
    pub fn moved_from(&self, commit: &str, path: &str) -> io::Result<Option<String>> {
        let listing =
            ["diff-tree", "-r", "-z", "--no-commit-id", "--name-status", "-M100%", "--diff-filter=R", commit];
        let moves = self.paths(listing)?;
        let (moves, _) = moves.as_chunks();
        Ok(moves.iter().find(|[_, _, to]| to == path).map(|[_, from, _]| from.clone()))
    }

    /// Whether `commit` has a parent that this clone lacks, so that it seems to add every file.
    pub fn is_cut_off(&self, commit: &str) -> io::Result<bool> {
        let object = self.line(["cat-file", "commit", commit])?;
        let mut header = object.lines().take_while(|line| !line.is_empty());
        Ok(header.any(|line| line.starts_with("parent ")) && !self.has(&format!("{commit}^"))?)
    }

    /// The files called `name`, anywhere in the repository, that are committed but have left their places.
    pub fn moved_away(&self, name: &str) -> io::Result<Vec<String>> {
        if !self.has("HEAD")? {
            return Ok(Vec::new());
        }
        let anywhere = format!(":(top,glob)**/{name}");
        self.paths(["diff-index", "-z", "--name-only", "--diff-filter=DT", "HEAD", "--", &anywhere])
    }

    pub fn ignores(&self, name: &str) -> io::Result<bool> {
        self.says_yes(["check-ignore", "--quiet", "--", name])
    }

    /// Whether a merge, a rebase, a cherry-pick or a revert has stopped halfway.
    pub fn is_merging(&self) -> io::Result<bool> {
        for other_commit in ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"] {
            if self.has(other_commit)? {
                return Ok(true);
            }
        }
        // `REBASE_HEAD` may outlast its rebase, and these folders do not.
        let mut command =
            self.command(["rev-parse", "--git-path", "rebase-merge", "--git-path", "rebase-apply"]);
        let folders = succeeded(command.output()?)?;
        Ok(String::from_utf8_lossy(&folders).lines().any(|folder| self.folder.join(folder).is_dir()))
    }

    /// The commit that `revision` names, if there is one.
    pub fn commit(&self, revision: &str) -> io::Result<Option<String>> {
        let commit = format!("{revision}^{{commit}}");
        if revision.starts_with('-') || !self.has(&commit)? {
            return Ok(None);
        }
        self.line(["rev-parse", "--verify", &commit]).map(Some)
    }

    fn has(&self, revision: &str) -> io::Result<bool> {
        self.says_yes(["rev-parse", "--quiet", "--verify", revision])
    }

    /// For a command whose status is 1 for no.
    fn says_yes<const N: usize>(&self, args: [&str; N]) -> io::Result<bool> {
        let output = self.command(args).output()?;
        if output.status.code() == Some(1) { Ok(false) } else { succeeded(output).map(|_| true) }
    }

    fn line<const N: usize>(&self, args: [&str; N]) -> io::Result<String> {
        let printed = succeeded(self.command(args).output()?)?;
        Ok(String::from_utf8_lossy(&printed).trim_end_matches('\n').to_owned())
    }

    fn paths<const N: usize>(&self, args: [&str; N]) -> io::Result<Vec<String>> {
        let listed = succeeded(self.command(args).output()?)?;
        Ok(String::from_utf8_lossy(&listed).split_terminator('\0').map(str::to_owned).collect())
    }

    fn command(&self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Command {
        let mut command = Command::new("git");
        command.current_dir(&self.folder).args(args);
        for name in HOOK_VARIABLES {
            command.env_remove(name);
        }
        command
    }
}

fn succeeded(output: Output) -> io::Result<Vec<u8>> {
    if output.status.success() {
        return Ok(output.stdout);
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    Err(io::Error::other(complaint.lines().next().unwrap_or("it failed").to_owned()))
}

/// Takes one answer of `git cat-file --batch` off `rest`: a line that ends in `missing`, or a line that ends in a
/// size and then as many bytes. The inner `None` is for anything but a file.
fn next_answer(rest: &mut &[u8]) -> Option<Option<Vec<u8>>> {
    let (line, after) = rest.split_at(rest.iter().position(|byte| *byte == b'\n')? + 1);
    let line = String::from_utf8_lossy(line);
    let (kind, last) = line.trim_end().rsplit_once(' ')?;
    if last == "missing" {
        *rest = after;
        return Some(None);
    }
    let (content, after) = after.split_at_checked(last.parse().ok()?)?;
    *rest = after.get(1..)?;
    Some(kind.ends_with(" blob").then(|| content.to_vec()))
}
