//! What a call costs from Rust and from Python.

use super::against::{Trial, best, cells};
use super::build::Build;
use super::calls::Harness;
use anyhow::Result;
use std::process::Command;
use tenon_testing::{output, python_environment, root};

/// Each program takes the best of many passes itself.
const PASSES: usize = 3;

pub fn run() -> Result<()> {
    let [mut from_rust, mut from_python] = programs(&Build::today())?;
    println!("{}", output(&mut from_rust)?);
    print!("{}", output(&mut from_python)?);
    Ok(())
}

pub fn prepare(build: &Build) -> Result<Trial> {
    let [mut from_rust, mut from_python] = programs(build)?;
    let run = move || {
        let mut figures = cells(&output(&mut from_rust)?, |_, column| column == "`ur`")?;
        figures.extend(cells(&output(&mut from_python)?, |row, _| row == "`ur`")?);
        Ok(figures)
    };
    Ok(Trial { passes: PASSES, pick: best, run: Box::new(run) })
}

/// The programs in Rust and in Python. Each runs over the adapter that does nothing, and prints a table.
fn programs(build: &Build) -> Result<[Command; 2]> {
    let mut from_rust = build.cargo();
    from_rust.args(["bench", "--quiet", "--package", "ur", "--bench", "calls"]);

    let environment = build.folder("python");
    let python = python_environment(&environment)?;
    tenon_testing::run(python().args(["-m", "pip", "install", "--quiet", "cffi"]))?;
    build.install_package(python())?;
    let mut from_python = python();
    // With `-P`, the package beside the script does not hide the installed one.
    from_python.arg("-P").arg(root().join("bindings/python/bench.py"));

    let harness = Harness::build(build)?;
    let mut programs = [from_rust, from_python];
    for program in &mut programs {
        program.env("UR_LOADER_LIBRARY", &harness.ours).env("UR_ADAPTERS_FORCE_LOAD", harness.adapter());
    }
    Ok(programs)
}
