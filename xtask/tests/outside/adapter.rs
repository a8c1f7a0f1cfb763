//! The adapter of `docs/writing-an-adapter.md`.

use crate::reader::{Reader, build_library};
use tenon_testing::{git_url, stage};

const LIBRARY: &str = "libur_adapter_toy.so";

#[test]
fn the_guides_adapter_is_listed_selected_and_tested() {
    let tree = stage(&["ur-loader", "ur-adapter-native-cpu", "ur-adapter-mock", "ur-conformance"]);
    let mut reader = Reader::new();
    reader.export(&format!("PATH=\"{}:$PATH\"", tree.dir.join("bin").display()));
    reader.follow(
        "docs/writing-an-adapter.md",
        |file| file.replace("TENON_URL", git_url()),
        |folder, command| (command == "cargo build").then(|| build_library(folder, LIBRARY)).is_some(),
    );
    let listed = reader.expect("urinfo", "[toy:0]...");
    assert_eq!(listed.lines().filter(|line| line.starts_with('[')).count(), 1, "{listed}");
    reader.expect("ONEAPI_DEVICE_SELECTOR='!toy:*' urinfo", "[native_cpu:0]...\n  toy (...");
    reader.expect(
        "UR_ENABLE_LAYERS=UR_LAYER_FULL_VALIDATION ur-conformance fill::rows",
        "13 passed, 0 failed, 0 skipped",
    );
}
