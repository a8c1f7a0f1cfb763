//! `cargo install --git` of the generator.

use std::fs;
use std::process::Command;
use tempfile::TempDir;
use tenon_testing::{cargo_outside, git_url, output, root, target};

#[test]
fn the_installed_generator_writes_what_is_committed_and_starts_a_new_api() {
    let home = TempDir::new().unwrap();
    // `cargo install --git` takes its build of any earlier commit for fresh. That build is removed first, from
    // a target folder that no other test uses.
    let builds = target().join("outside/install");
    let mut clean = cargo_outside(root());
    output(clean.args(["clean", "--package", "tenon-codegen"]).env("CARGO_TARGET_DIR", &builds)).unwrap();
    let mut install = cargo_outside(home.path());
    install.env("CARGO_TARGET_DIR", &builds);
    install.args(["install", "--debug", "--locked", "--root", ".", "--git", git_url(), "tenon-codegen"]);
    output(&mut install).unwrap();
    let tenon = |args: &[&str]| {
        output(Command::new(home.path().join("bin/tenon")).args(args).current_dir(&home)).unwrap()
    };

    let example = root().join("examples/kv");
    fs::create_dir(home.path().join("spec")).unwrap();
    for file in example.join("spec").read_dir().unwrap().map(Result::unwrap) {
        fs::copy(file.path(), home.path().join("spec").join(file.file_name())).unwrap();
    }
    // As in the checkout, the workspace names the runtime.
    let workspace = "[workspace.dependencies]\ntenon-runtime.path = \"codegen/runtime\"\n";
    fs::write(home.path().join("Cargo.toml"), workspace).unwrap();
    tenon(&["generate", "spec", "--out", "generated"]);
    output(Command::new("diff").arg("-r").arg(example.join("generated")).arg(home.path().join("generated")))
        .unwrap();

    tenon(&["new", "shop"]);
    let header = fs::read_to_string(home.path().join("shop/generated/include/shop_api.h")).unwrap();
    assert!(header.contains("shopStorePut("), "{header}");
}
