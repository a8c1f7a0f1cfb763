//! The adapter of `docs/writing-an-adapter.md`.

use crate::reader::Reader;
use std::fs;
use std::path::Path;
use tenon_testing::{cargo_outside, git_url, pin_dependencies, stage, target};

const LIBRARY: &str = "libur_adapter_toy.so";

/// As `cargo build` would, but with the crates that the checkout has compiled.
fn build(folder: &Path) {
    if !folder.join("Cargo.lock").exists() {
        pin_dependencies(folder).unwrap();
    }
    let built = cargo_outside(folder).arg("build").output().unwrap();
    let log = String::from_utf8_lossy(&built.stderr);
    assert!(built.status.success() && !log.contains("--> src/"), "{log}");
    fs::create_dir_all(folder.join("target/debug")).unwrap();
    fs::copy(target().join("debug").join(LIBRARY), folder.join("target/debug").join(LIBRARY)).unwrap();
}

#[test]
fn the_guides_adapter_is_listed_selected_and_tested() {
    let tree = stage(&["ur-loader", "ur-adapter-native-cpu", "ur-adapter-mock", "ur-conformance"]);
    let mut reader = Reader::new();
    reader.export(&format!("PATH=\"{}:$PATH\"", tree.dir.join("bin").display()));
    reader.follow(
        "docs/writing-an-adapter.md",
        |file| file.replace("TENON_URL", git_url()),
        |folder, command| (command == "cargo build").then(|| build(folder)).is_some(),
    );
    let listed = reader.expect("urinfo", "[toy:0]...");
    assert_eq!(listed.lines().filter(|line| line.starts_with('[')).count(), 1, "{listed}");
    reader.expect("ONEAPI_DEVICE_SELECTOR='!toy:*' urinfo", "[native_cpu:0]...\n  toy (...");
    reader.expect(
        "UR_ENABLE_LAYERS=UR_LAYER_FULL_VALIDATION ur-conformance fill::rows",
        "13 passed, 0 failed, 0 skipped",
    );
}
