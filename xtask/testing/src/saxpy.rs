//! The C example, which `cargo xtask run` and several tests use.

use crate::{Tree, c_compiler, output, root};
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};

pub struct Saxpy {
    pub program: PathBuf,
    /// The program's one argument: the folder with its kernel for each backend.
    pub kernels: PathBuf,
}

/// Builds `examples/saxpy` in `out`, against the loader in `tree`.
pub fn saxpy(tree: &Tree, out: &Path) -> Result<Saxpy> {
    let source = root().join("examples/saxpy");
    fs::create_dir_all(out)?;
    fs::copy(source.join("saxpy.ptx"), out.join("saxpy.ptx"))?;
    let mut kernel = c_compiler();
    kernel.args(["-shared", "-fPIC", "-I"]).arg(tree.include());
    output(kernel.arg(source.join("kernel.c")).arg("-o").arg(out.join("saxpy.so")))?;
    let program = out.join("saxpy");
    tree.compile_program(&source.join("main.c"), "ur_loader", &program)?;
    Ok(Saxpy { program, kernels: out.to_owned() })
}
