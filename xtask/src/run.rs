//! `cargo xtask run`

use crate::{dist, generate};
use anyhow::Result;
use std::process::Command;
use tenon_testing::{run as execute, target};

pub fn run() -> Result<()> {
    generate::run(&generate::Options::default())?;
    let tree = dist::build()?;
    let example = tenon_testing::saxpy(&tree, &target().join("examples"))?;
    execute(Command::new(example.program).arg(example.kernels))
}
