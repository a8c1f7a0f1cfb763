//! A crate that depends on `ur` by git URL.

use std::fs;
use std::process::Command;
use tempfile::TempDir;
use tenon_testing::{cargo_outside, git_url, output, pin_dependencies, root, saxpy, stage, target};

#[test]
fn it_builds_with_nothing_installed_and_runs_the_example() {
    let home = TempDir::new().unwrap();
    let manifest = format!(
        "[package]\nname = \"dependent\"\nedition = \"2024\"\n[dependencies]\nur.git = {:?}\n",
        git_url()
    );
    fs::write(home.path().join("Cargo.toml"), manifest).unwrap();
    fs::create_dir(home.path().join("src")).unwrap();
    fs::copy(root().join("examples/saxpy/main.rs"), home.path().join("src/main.rs")).unwrap();
    pin_dependencies(home.path()).unwrap();
    output(cargo_outside(home.path()).arg("build")).unwrap();

    let tree = stage(&["ur-loader", "ur-adapter-native-cpu"]);
    let mut program = Command::new(target().join("debug/dependent"));
    program.arg(saxpy(&tree, &home.path().join("kernels")).unwrap().kernels);
    let printed = output(program.env("LD_LIBRARY_PATH", tree.lib())).unwrap();
    assert!(printed.contains("1048576 of 1048576 results are right"), "{printed}");

    let said = output(program.env("UR_LOADER_LIBRARY", "no/such.so")).unwrap_err().to_string();
    assert!(said.contains("no/such.so: cannot open shared object file"), "{said}");
}
