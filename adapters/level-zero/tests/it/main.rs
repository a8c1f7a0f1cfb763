//! The adapter over the real Level Zero loader and its validation layer, with the software driver below.

mod needs_oneapi;

use std::process::Command;
use tenon_testing::{Tree, stage};

fn tree() -> Tree {
    stage(&["ur-loader", "ur-adapter-level-zero", "ur-conformance", "ze-software-driver"])
}

#[test]
fn a_loader_that_cannot_be_loaded_is_the_reason_for_no_platform() {
    // An empty file hides a real loader too.
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("libze_loader.so.1"), "").unwrap();
    let listed = Command::new(tree().bin("urinfo")).env("LD_LIBRARY_PATH", folder.path()).output().unwrap();
    let listed = String::from_utf8(listed.stdout).unwrap();
    assert!(listed.contains("the Level Zero loader cannot be loaded: "), "{listed}");
}
