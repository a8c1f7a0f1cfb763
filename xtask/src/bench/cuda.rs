//! The CUDA adapter beside the driver's own calls.

use super::against::{Figures, Trial, cells, median};
use super::build::Build;
use crate::needs::has_gpu;
use anyhow::Result;
use std::process::Command;
use tenon_testing::{output, root};

const PASSES: usize = 5;

pub fn run() -> Result<()> {
    match program(&Build::today())? {
        Some(mut program) => tenon_testing::run(&mut program),
        None => Ok(()),
    }
}

/// Processes differ in the driver's own speed, so the figures are ratios to that.
pub fn prepare(build: &Build) -> Result<Trial> {
    let mut program = program(build)?;
    let run = move || match &mut program {
        Some(program) => cells(&output(program)?, |_, column| column == "Ours / driver"),
        None => Ok(Figures::new()),
    };
    Ok(Trial { passes: PASSES, pick: median, run: Box::new(run) })
}

/// `None` if it cannot run on this machine.
fn program(build: &Build) -> Result<Option<Command>> {
    let tree = build.tree("cuda", &["ur-loader", "ur-adapter-cuda"])?;
    let program = tree.bin("cuda");
    tree.compile_scenarios(&root().join("xtask/src/bench/cuda.c"), &program)?;
    if has_gpu() {
        return Ok(Some(Command::new(program)));
    }
    println!("skipped: no NVIDIA GPU. Copy {} to a machine with one, and run bin/cuda", tree.dir.display());
    Ok(None)
}
