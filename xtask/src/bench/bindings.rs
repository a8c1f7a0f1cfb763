//! What a call costs from Rust and from Python.

use super::calls::Harness;
use anyhow::Result;
use std::process::Command;
use tenon_testing::{Profile, cargo, python_environment, root, wheel};

pub fn run() -> Result<()> {
    let (harness, scratch) = (Harness::build()?, tempfile::tempdir()?);
    let over_idle = |command: &mut Command| {
        command.env("UR_LOADER_LIBRARY", &harness.ours).env("UR_ADAPTERS_FORCE_LOAD", harness.adapter());
        tenon_testing::run(command)
    };
    over_idle(cargo().args(["bench", "--quiet", "--package", "ur", "--bench", "calls"]))?;
    println!();

    let python = python_environment(scratch.path())?;
    let wheel = wheel(scratch.path(), Profile::Release)?;
    tenon_testing::run(python().args(["-m", "pip", "install", "--quiet", "cffi"]).arg(wheel))?;
    // With `-P`, the package beside the script does not hide the installed one.
    over_idle(python().arg("-P").arg(root().join("bindings/python/bench.py")))
}
