//! The released `examples/saxpy`, in each of its languages.

use super::{command, released_file, today};
use std::fs;
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;
use tenon_testing::{c_compiler, cargo_outside, git_url, output, pin_dependencies, released, target};

/// Builds the released kernels in `folder`, against the released headers, and runs `example` on them.
fn gives_right_results(example: &mut Command, folder: &Path) {
    fs::copy(released_file("examples/saxpy/saxpy.ptx"), folder.join("saxpy.ptx")).unwrap();
    let mut cc = c_compiler();
    cc.args(["-shared", "-fPIC", "-I"]).arg(released().tree.include());
    output(cc.arg(released_file("examples/saxpy/kernel.c")).arg("-o").arg(folder.join("saxpy.so"))).unwrap();

    let printed = output(example.arg(folder)).unwrap();
    assert!(printed.contains("1048576 of 1048576 results are right"), "{printed}");
}

#[test]
#[ignore = "needs the git history"]
fn the_c_example_runs_with_the_released_headers_and_with_todays() {
    let (tree, home) = (today(), TempDir::new().unwrap());
    let program = home.path().join("saxpy");
    for headers in [released().tree.include(), tree.include()] {
        let mut cc = c_compiler();
        cc.arg("-Wno-deprecated-declarations").arg("-I").arg(headers);
        cc.arg(released_file("examples/saxpy/main.c")).arg(tree.library("ur_loader"));
        output(cc.arg("-o").arg(&program)).unwrap();
        gives_right_results(command(&program).env("LD_LIBRARY_PATH", tree.lib()), home.path());
    }
}

#[test]
#[ignore = "needs the git history"]
fn the_rust_example_runs_with_todays_crate() {
    let home = TempDir::new().unwrap();
    let manifest = format!(
        "[package]\nname = \"released-saxpy\"\nedition = \"2024\"\n[dependencies]\nur.git = {:?}\n",
        git_url()
    );
    fs::write(home.path().join("Cargo.toml"), manifest).unwrap();
    fs::create_dir(home.path().join("src")).unwrap();
    fs::copy(released_file("examples/saxpy/main.rs"), home.path().join("src/main.rs")).unwrap();
    pin_dependencies(home.path()).unwrap();
    output(cargo_outside(home.path()).arg("build")).unwrap();

    let mut example = command(target().join("debug/released-saxpy"));
    gives_right_results(example.env("LD_LIBRARY_PATH", today().lib()), home.path());
}

mod needs_python {
    use super::{TempDir, gives_right_results, output, released_file};
    use crate::needs_python::INSTALL;
    use tenon_testing::{Profile, python_environment, wheel};

    #[test]
    #[ignore = "needs the git history and Python"]
    fn the_python_example_and_the_packages_released_tests_run_with_todays_wheel() {
        let home = TempDir::new().unwrap();
        let python = python_environment(home.path()).unwrap();
        output(python().args(INSTALL).arg("pytest").arg(wheel(home.path(), Profile::Debug).unwrap()))
            .unwrap();
        gives_right_results(python().arg(released_file("examples/saxpy/main.py")), home.path());

        let mut pytest = python();
        pytest.args(["-B", "-m", "pytest", "-p", "no:cacheprovider"]);
        output(pytest.arg(released_file("bindings/python/tests"))).unwrap();
    }
}
