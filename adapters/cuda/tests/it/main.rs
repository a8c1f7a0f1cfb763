//! The adapter as a program meets it. `ur-conformance` has the tests that any adapter must pass.

mod needs_gpu;
mod without_gpu;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use tenon_testing::{Tree, root, stage};

fn tree() -> Tree {
    stage(&["ur-loader", "ur-adapter-cuda", "ur-conformance"])
}

fn source(name: &str) -> PathBuf {
    root().join("adapters/cuda/tests/c").join(name)
}

fn on_cuda(program: impl AsRef<Path>) -> Command {
    let mut command = Command::new(program.as_ref());
    command.env("ONEAPI_DEVICE_SELECTOR", "cuda:*");
    command
}

fn scenario(name: &str) -> Command {
    static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
        let (tree, name) = (tree(), "cuda-scenarios");
        tree.compile_scenarios(&source("scenarios.c"), &tree.bin(name)).unwrap();
        tree.bin(name)
    });
    let mut command = on_cuda(&*PROGRAM);
    command.arg(name);
    command
}
