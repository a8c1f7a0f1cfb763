//! The CUDA adapter beside the driver's own calls.

use anyhow::Result;
use std::process::Command;
use tenon_testing::{Profile, Tree, root, target};

pub fn run() -> Result<()> {
    let tree = Tree::build(target().join("bench/cuda"), &["ur-loader", "ur-adapter-cuda"], Profile::Release)?;
    let program = tree.bin("cuda");
    tree.compile_scenarios(&root().join("xtask/src/bench/cuda.c"), &program)?;
    if crate::needs::has_gpu() {
        return tenon_testing::run(&mut Command::new(program));
    }
    println!("skipped: no NVIDIA GPU. Copy {} to a machine with one, and run bin/cuda", tree.dir.display());
    Ok(())
}
