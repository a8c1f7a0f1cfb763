//! UR through its C++ wrapper, on the native CPU and under every check of the validation layer.

use std::path::Path;
use std::process::Command;
use tempfile::tempdir;
use tenon_testing::{Tree, output, root, saxpy, stage};

fn tree() -> Tree {
    stage(&["ur-loader", "ur-adapter-native-cpu"])
}

/// Builds `source` in `folder`, runs it with that folder as its argument, and returns what it prints to each stream.
fn run(source: &str, folder: &Path) -> (String, String) {
    let (tree, program) = (tree(), folder.join("program"));
    let mut compiler = Command::new("c++");
    compiler.args(["-std=c++17", "-pedantic", "-Wall", "-Wextra", "-Werror", "-o"]).arg(&program);
    compiler
        .arg("-I")
        .arg(tree.include())
        .arg("-I")
        .arg(root().join("xtask/testing/c"))
        .arg(root().join(source));
    compiler.arg(tree.library("ur_loader")).args(["-Xlinker", "-rpath", "-Xlinker"]).arg(tree.lib());
    output(&mut compiler).unwrap_or_else(|error| panic!("{error}"));

    let mut command = Command::new(program);
    let ran = command.arg(folder).env("UR_ENABLE_LAYERS", "UR_LAYER_FULL_VALIDATION").output().unwrap();
    let [printed, log] = [ran.stdout, ran.stderr].map(|stream| String::from_utf8(stream).unwrap());
    assert!(ran.status.success(), "{printed}{log}");
    (printed, log)
}

#[test]
fn the_example_is_right_and_leaks_nothing() {
    let folder = tempdir().unwrap();
    let kernels = saxpy(&tree(), folder.path()).unwrap().kernels;
    let (printed, log) = run("examples/saxpy/main.cpp", &kernels);
    assert!(printed.contains(": 1048576 of 1048576 results are right"), "{printed}");
    assert_eq!(log, "");
}

#[test]
fn each_kind_of_value_is_passed_and_given_back() {
    let (printed, log) = run("xtask/tests/outside/cpp/calls.cpp", tempdir().unwrap().path());
    assert!(printed.ends_with("all hold\n"), "{printed}");
    let provoked = ["is no flag", "hQueue is null", "ur_exp_host_task_function_t threw: out of glaze"];
    let lines: Vec<_> = log.lines().collect();
    assert!(
        lines.len() == provoked.len() && lines.iter().zip(provoked).all(|(line, end)| line.ends_with(end)),
        "{log}"
    );
}
