//! What is measured: this checkout, or an earlier commit.

use anyhow::{Context, Result};
use std::path::PathBuf;
use std::process::Command;
use tenon_testing::{Profile, Tree, cargo, output, root, target};

pub struct Build {
    /// What a table calls it.
    pub name: String,
    pub sources: PathBuf,
    /// Cargo's target folder.
    target: PathBuf,
}

impl Build {
    pub fn today() -> Self {
        Self { name: "Today".into(), sources: root().into(), target: target() }
    }

    /// Takes a commit out of the git history. Its files keep the commit's time, so a later run builds nothing again.
    pub fn of_commit(revision: &str) -> Result<Self> {
        let git = |args: &[&str]| output(Command::new("git").current_dir(root()).args(args));
        let commit = format!("{revision}^{{commit}}");
        let name = git(&["rev-parse", "--verify", "--quiet", "--short=7", "--end-of-options", &commit])
            .ok()
            .with_context(|| format!("the git history has no commit `{revision}`"))?;
        let name = name.trim().to_owned();
        let sources = target().join("bench").join(&name);
        tenon_testing::extract_commit(&name, &sources)?;
        Ok(Self { name, target: sources.join("target"), sources })
    }

    pub fn cargo(&self) -> Command {
        let mut cargo = cargo();
        cargo.current_dir(&self.sources).env("CARGO_TARGET_DIR", &self.target);
        cargo
    }

    /// The folder for one benchmark's files.
    pub fn folder(&self, benchmark: &str) -> PathBuf {
        self.target.join("bench").join(benchmark)
    }

    /// Optimised builds of `packages`, with the headers.
    pub fn tree(&self, benchmark: &str, packages: &[&str]) -> Result<Tree> {
        let tree = Tree { dir: self.folder(benchmark) };
        tree.add_packages(self.cargo(), packages, Profile::Release)?;
        tree.add_headers(&self.sources.join("generated/include"))?;
        Ok(tree)
    }

    /// Installs its Python package, optimised, with the `pip` of `python`.
    pub fn install_package(&self, mut python: Command) -> Result<()> {
        python.args(["-m", "pip", "install", "--quiet"]).arg(&self.sources);
        tenon_testing::run(python.env("CARGO_TARGET_DIR", &self.target).env("TENON_PROFILE", "release"))
    }
}
