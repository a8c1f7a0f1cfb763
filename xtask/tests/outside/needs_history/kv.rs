//! The released `examples/kv`, which stands for any API that a user has made.

use super::{Mixed, command, copy, released_file};
use std::fs;
use std::path::Path;
use tempfile::TempDir;
use tenon_testing::{c_compiler, cargo, output, pin_dependencies, stage, target};

/// Runs the released C program, built with the released header, over `loader` and the adapter beside it.
fn the_program_runs(loader: &Path) {
    let home = TempDir::new().unwrap();
    let (program, mut cc) = (home.path().join("example"), c_compiler());
    cc.arg("-I").arg(released_file("examples/kv/generated/include"));
    output(cc.arg(released_file("examples/kv/example.c")).arg(loader).arg("-o").arg(&program)).unwrap();

    let mut program = command(program);
    program.env("LD_LIBRARY_PATH", loader.parent().unwrap()).env("KV_VALIDATE", "1");
    assert_eq!(
        output(&mut program).unwrap(),
        "backend: memory\ngreeting: hello\nrefused: kvStorePut: \"greeting\" has a value already\n"
    );
    let log = output(program.env("KV_LOG_TRACING", "level:info;output:stdout")).unwrap();
    assert!(log.contains("   ---> kvStorePut\n"), "{log}");
}

#[test]
#[ignore = "needs the git history"]
fn its_program_runs_over_todays_loader_with_either_adapter() {
    let today = stage(&["kv-loader", "kv-adapter-memory"]);
    the_program_runs(&today.library("kv_loader"));
    the_program_runs(&Mixed::new(&today, &["lib/libkv_adapter_memory.so.0"]).tree.library("kv_loader"));
}

/// The manifests that the released `tenon new` wrote. All else that it wrote is among the released sources.
const WORKSPACE: &str = include_str!("new_workspace.toml");
const RUNTIME_MANIFEST: &str = include_str!("new_runtime.toml");

#[test]
#[ignore = "needs the git history"]
fn a_project_from_the_released_tenon_new_passes_its_tests_after_todays_generate() {
    let (tenon, home) = (stage(&["tenon-codegen"]).bin("tenon"), TempDir::new().unwrap());
    let project = home.path().join("kv");
    copy(&released_file("examples/kv"), &project);
    copy(&released_file("codegen/runtime"), &project.join("runtime"));
    fs::write(project.join("Cargo.toml"), WORKSPACE).unwrap();
    fs::write(project.join("runtime/Cargo.toml"), RUNTIME_MANIFEST).unwrap();
    output(command(&tenon).args(["generate", "spec", "--out", "generated"]).current_dir(&project)).unwrap();
    let saved = output(command("find").arg(&project).args(["-name", "*.edited"])).unwrap();
    assert_eq!(saved, "", "no file of the release counts as edited");

    // In the checkout's target folder, its libraries would overwrite today's.
    let (builds, mut cargo) = (target().join("outside/released-kv"), cargo());
    pin_dependencies(&project).unwrap();
    cargo.current_dir(&project).env("CARGO_TARGET_DIR", &builds).env("CARGO_PROFILE_DEV_DEBUG", "false");
    let passed = output(cargo.args(["test", "--package", "kv-loader"])).unwrap();
    assert!(passed.contains("2 passed; 0 failed"), "{passed}");
    the_program_runs(&builds.join("debug/libkv_loader.so"));
}
