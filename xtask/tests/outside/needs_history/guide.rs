//! The adapter of the released `docs/writing-an-adapter.md`.

use super::{Mixed, released_file, today};
use crate::reader::{Reader, build_library_despite_warnings};
use tenon_testing::git_url;

/// The page's counts of cases are those of the released suite, so that is the one on the path.
#[test]
#[ignore = "needs the git history"]
fn its_adapter_builds_with_todays_crates_and_does_what_the_page_says() {
    let mixed = Mixed::new(&today(), &["bin/ur-conformance"]);
    let mut reader = Reader::new();
    reader.export(&format!("PATH=\"{}:$PATH\"", mixed.tree.dir.join("bin").display()));
    reader.follow(
        released_file("docs/writing-an-adapter.md"),
        |file| file.replace("TENON_URL", git_url()),
        |folder, command| {
            if command == "cargo build" {
                build_library_despite_warnings(folder, "libur_adapter_toy.so");
            }
            command == "cargo build"
        },
    );
    reader.expect(
        "UR_ENABLE_LAYERS=UR_LAYER_FULL_VALIDATION ur-conformance fill::rows",
        "13 passed, 0 failed, 0 skipped",
    );
}
