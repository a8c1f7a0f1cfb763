//! The released adapters that the suite cannot run on every machine, each under a released C program.

use super::{Mixed, command, released_file, today, today_with_cuda};
use std::path::PathBuf;
use std::process::Command;
use tenon_testing::{Tree, c_compiler, output, released};

/// The C compiler, as the release's tests had it.
fn cc() -> Command {
    let mut cc = c_compiler();
    cc.args(["-std=gnu11", "-w", "-pthread", "-I"]).arg(released().tree.include());
    cc.arg("-I").arg(released_file("xtask/testing/c")).arg("-I").arg(released_file("loader/tests/c"));
    cc
}

fn compile_scenarios(source: &str, tree: &Tree, libraries: &[&str]) -> PathBuf {
    let (program, mut cc) = (tree.bin("scenarios"), cc());
    cc.arg(released_file(source)).args(libraries.iter().map(|name| tree.library(name)));
    output(cc.args(["-ldl", "-o"]).arg(&program)).unwrap();
    program
}

#[test]
#[ignore = "needs the git history"]
fn a_released_program_steers_either_mock() {
    for released_files in [&["lib/libur_adapter_mock.so.0"][..], &[]] {
        let mixed = Mixed::new(&today(), released_files);
        let libraries = ["ur_loader", "ur_adapter_mock"];
        let program = compile_scenarios("loader/tests/c/validation.c", &mixed.tree, &libraries);
        output(command(program).arg("steering_the_mock").env("LD_LIBRARY_PATH", mixed.tree.lib())).unwrap();
    }
}

#[test]
#[ignore = "needs the git history"]
fn the_cuda_adapter_launches_on_a_fake_driver_under_todays_loader() {
    let mixed = Mixed::new(&today_with_cuda(), &["lib/libur_adapter_cuda.so.0"]);
    let mut driver = cc();
    driver.args(["-shared", "-fPIC"]).arg(released_file("adapters/cuda/tests/c/old_driver.c"));
    output(driver.arg("-o").arg(mixed.tree.lib().join("libcuda.so.1"))).unwrap();

    let program = compile_scenarios("adapters/cuda/tests/c/scenarios.c", &mixed.tree, &["ur_loader"]);
    let mut scenario = command(program);
    scenario.arg("only_the_newer_launch_is_missing").env("LD_LIBRARY_PATH", mixed.tree.lib());
    let printed = output(&mut scenario).unwrap();
    assert!(printed.starts_with("1 group of 32, last argument 7\n"), "{printed}");
}
