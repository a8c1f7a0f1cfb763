//! The release that today's code must stay compatible with, built from the git history.

use crate::{Profile, Tree, cache, cargo, output, root};
use anyhow::Result;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

const COMMIT: &str = "909bb252400f2618a6cbcb7bdadfc88d15db80ce";

/// What a user may have kept from it, to use with today's loader or adapters.
const PACKAGES: &[&str] = &[
    "kv-adapter-memory",
    "ur-adapter-cuda",
    "ur-adapter-level-zero",
    "ur-adapter-mock",
    "ur-adapter-native-cpu",
    "ur-conformance",
    "ze-software-driver",
];

pub struct Released {
    /// The repository's files, as they were.
    pub sources: PathBuf,
    /// Its headers, its adapters and its `ur-conformance`, with no loader.
    pub tree: Tree,
}

/// Whether the git history has the release. A shallow clone may not, and a copy of the files has no history.
pub fn history_has_release() -> bool {
    output(git().args(["cat-file", "-e", &format!("{COMMIT}^{{commit}}")])).is_ok()
}

/// The release, which the first call on a machine builds into the cache.
///
/// # Panics
/// If the build fails: this is for tests.
pub fn released() -> &'static Released {
    static RELEASED: LazyLock<Released> =
        LazyLock::new(|| provide().unwrap_or_else(|error| panic!("{error:#}")));
    &RELEASED
}

fn provide() -> Result<Released> {
    let folder = cache().join(format!("release-{}", &COMMIT[..7]));
    fs::create_dir_all(&folder)?;
    // Other checkouts share the cache.
    let lock = File::create(folder.join(".lock"))?;
    lock.lock()?;

    let released = Released { sources: folder.join("sources"), tree: Tree { dir: folder.join("tree") } };
    // Written last, so that a build that was cut short is not taken for a whole one.
    let complete = folder.join(".complete");
    let contents = PACKAGES.join("\n");
    if !fs::read_to_string(&complete).is_ok_and(|built| built == contents) {
        extract_commit(COMMIT, &released.sources)?;
        build(&released, &folder.join("target"))?;
        fs::write(complete, contents)?;
    }
    Ok(released)
}

/// Writes the files of a commit of the git history into `sources`.
pub fn extract_commit(commit: &str, sources: &Path) -> Result<()> {
    let archive = sources.with_extension("tar");
    fs::create_dir_all(sources)?;
    output(git().args(["archive", "--output"]).arg(&archive).arg(commit))?;
    output(
        Command::new("tar")
            .args(["--extract", "--no-same-owner", "--file"])
            .arg(&archive)
            .current_dir(sources),
    )?;
    Ok(fs::remove_file(archive)?)
}

/// It takes a target folder of its own: in the checkout's, its libraries would overwrite today's.
fn build(released: &Released, target: &Path) -> Result<()> {
    let mut cargo = cargo();
    cargo.current_dir(&released.sources).env("CARGO_TARGET_DIR", target);
    cargo.env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_INCREMENTAL", "0");
    released.tree.add_packages(cargo, PACKAGES, Profile::Debug)?;
    released.tree.add_headers(&released.sources.join("generated/include"))?;
    released.tree.add_headers(&released.sources.join("adapters/native-cpu/include"))?;
    Ok(fs::remove_dir_all(target)?)
}

fn git() -> Command {
    let mut git = Command::new("git");
    git.current_dir(root());
    git
}
