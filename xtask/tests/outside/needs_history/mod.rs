//! What was written against release 909bb25, or built from it, works with today's libraries and crates.

mod adapters;
mod examples;
mod guide;
mod kv;
mod suite;

use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;
use tenon_testing::{Tree, output, released, stage};

fn today() -> Tree {
    stage(&["ur-loader", "ur-adapter-native-cpu", "ur-adapter-mock", "ur-conformance"])
}

fn today_with_cuda() -> Tree {
    stage(&["ur-loader", "ur-adapter-cuda", "ur-conformance"])
}

fn released_file(path: &str) -> PathBuf {
    released().sources.join(path)
}

/// A copy of one of today's trees, in which some files are the release's.
struct Mixed {
    tree: Tree,
    _folder: TempDir,
}

impl Mixed {
    /// `released_files` are paths in a tree, such as `bin/ur-conformance`.
    fn new(today: &Tree, released_files: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        copy(&today.dir.join("."), folder.path());
        for file in released_files {
            copy(&released().tree.dir.join(file), &folder.path().join(file));
        }
        Self { tree: Tree { dir: folder.path().to_owned() }, _folder: folder }
    }
}

/// Another process copies, since a program cannot start while a fork of ours still has it open for writing.
fn copy(from: &Path, to: &Path) {
    output(Command::new("cp").args(["--recursive", "--no-target-directory"]).arg(from).arg(to)).unwrap();
}

/// A program that finds no library by way of the test run's `LD_LIBRARY_PATH`, which leads to today's builds.
fn command(program: impl AsRef<Path>) -> Command {
    let mut command = Command::new(program.as_ref());
    command.env_remove("LD_LIBRARY_PATH");
    command
}
