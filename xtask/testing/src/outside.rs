//! What a user who has no checkout works with: a git URL, and Cargo in a folder of their own.

use crate::{cargo, output, root, target};
use anyhow::Result;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

/// The `file://` URL of a git repository that holds the working tree's files as they are now.
///
/// The same files give the same commit, so what Cargo built from it earlier stays fresh.
///
/// # Panics
/// If git fails: this is for tests.
pub fn git_url() -> &'static str {
    static URL: LazyLock<String> = LazyLock::new(|| {
        let repository = target().join("outside/tenon.git");
        snapshot(&repository).unwrap_or_else(|error| panic!("{error:#}"));
        format!("file://{}", repository.display()).replace('%', "%25").replace(' ', "%20")
    });
    &URL
}

/// Cargo in `folder`. It shares the checkout's target folder and profile, so as not to compile third-party crates again.
pub fn cargo_outside(folder: &Path) -> Command {
    let mut command = cargo();
    command.current_dir(folder).env("CARGO_TARGET_DIR", target()).env("CARGO_PROFILE_DEV_DEBUG", "false");
    command
}

/// Gives the package in `folder` the checkout's versions of third-party crates, which are built already.
pub fn pin_dependencies(folder: &Path) -> Result<()> {
    fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
    Ok(())
}

fn snapshot(repository: &Path) -> Result<()> {
    fs::create_dir_all(repository)?;
    let git = || {
        // Neither the user's settings nor the variables of a git hook that runs the tests may reach it.
        let mut git = Command::new("git");
        git.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        git.env("GIT_DIR", repository).current_dir(root());
        git.args(["-c", "user.name=Tenon", "-c", "user.email=tenon@example.invalid"]);
        git.envs(["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"].map(|name| (name, "2000-01-01T00:00:00Z")));
        git
    };
    output(git().args(["init", "--bare", "--initial-branch=main"]))?;
    if let Ok(builds) = target().strip_prefix(root()) {
        fs::create_dir_all(repository.join("info"))?;
        fs::write(repository.join("info/exclude"), format!("/{}/\n", builds.display()))?;
    }
    output(git().args(["read-tree", "--empty"]))?;
    output(git().args(["--work-tree=.", "add", "--all"]))?;
    let tree = output(git().arg("write-tree"))?;
    let commit = output(git().args(["commit-tree", "-m", "The working tree", tree.trim()]))?;
    output(git().args(["update-ref", "refs/heads/main", commit.trim()])).map(drop)
}
