//! The Python package.

use crate::{Profile, cache, output, root, run};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::process::Command;

/// A command of the environment that has Python's linters.
pub fn python_tool(name: &str) -> Command {
    let mut command = Command::new(cache().join("python/bin").join(name));
    command.current_dir(root());
    command
}

/// Builds the wheel into `folder`, which has no other.
pub fn wheel(folder: &Path, profile: Profile) -> Result<PathBuf> {
    let mut pip = Command::new("python3");
    pip.args(["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir"]).arg(folder).arg(root());
    run(pip.env("TENON_PROFILE", profile.name()))?;
    let mut files = folder.read_dir()?.filter_map(|entry| Some(entry.ok()?.path()));
    files.find(|path| path.extension().is_some_and(|end| end == "whl")).context("pip has built no wheel")
}

/// Makes an empty Python environment, and gives what starts its interpreter there, away from the checkout's libraries.
pub fn python_environment(folder: &Path) -> Result<impl Fn() -> Command> {
    output(Command::new("python3").args(["-m", "venv", "--clear"]).arg(folder))?;
    Ok(move || {
        let mut python = Command::new(folder.join("bin/python"));
        python.current_dir(folder).env_remove("LD_LIBRARY_PATH").env_remove("PYTHONPATH");
        python
    })
}
