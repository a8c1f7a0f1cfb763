//! The layers of `docs/writing-a-layer.md`.

use crate::reader::{Reader, build_library};
use std::fs;
use tenon_testing::{git_url, root, stage};

const PAGE: &str = "docs/writing-a-layer.md";

#[test]
fn the_guides_layers_make_an_allocation_fail() {
    let tree = stage(&["ur-loader", "ur-adapter-native-cpu"]);
    let mut reader = Reader::new();
    reader.export(&format!("TENON=\"{}\"", tree.dir.display()));
    reader.follow(
        PAGE,
        |file| file.replace("TENON_URL", git_url()),
        |folder, command| {
            if command == "cargo build" {
                build_library(folder, "libur_layer_scarce.so");
            }
            command == "cargo build"
        },
    );
}

#[test]
fn the_guides_layers_are_the_examples() {
    let page = fs::read_to_string(root().join(PAGE)).unwrap();
    for file in ["fail_alloc.c", "src/lib.rs"] {
        let example = fs::read_to_string(root().join("examples/fail-alloc").join(file)).unwrap();
        let (_comment, code) = example.split_once('\n').unwrap();
        assert!(page.contains(code), "{PAGE} differs from {file}");
    }
}
