//! A folder laid out as a release is: `bin`, `include` and `lib`.

use crate::{c_compiler, cargo, output, root, target};
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use std::sync::{Mutex, PoisonError};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    Debug,
    /// The quickest to compile. `xtask` is built with it too, so the crates that they share are compiled once.
    Quick,
    Release,
}

impl Profile {
    /// What Cargo calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Debug => "dev",
            Self::Quick => "quick",
            Self::Release => "release",
        }
    }
}

#[derive(Debug, Clone)]
pub struct Tree {
    pub dir: PathBuf,
}

/// Debug builds of `packages`, in a tree that holds nothing else, so a loader there finds just those adapters.
///
/// `TENON_TREE` names a finished tree to use instead, so that tests built elsewhere run where there is no Rust.
///
/// # Panics
/// If the build fails: this is for tests.
pub fn stage(packages: &[&str]) -> Tree {
    static STAGED: Mutex<BTreeMap<String, Tree>> = Mutex::new(BTreeMap::new());
    if let Some(dir) = std::env::var_os("TENON_TREE") {
        return Tree { dir: root().join(dir) };
    }
    let name = packages.join("+");
    let dir = target().join("stage").join(&name);
    let mut staged = STAGED.lock().unwrap_or_else(PoisonError::into_inner);
    let build = || Tree::build(dir, packages, Profile::Debug).unwrap_or_else(|error| panic!("{error:#}"));
    staged.entry(name).or_insert_with(build).clone()
}

impl Tree {
    /// Builds `packages`, and puts their shared libraries and commands, with UR's headers, under `dir`.
    pub fn build(dir: PathBuf, packages: &[&str], profile: Profile) -> Result<Self> {
        let tree = Self { dir };
        tree.add_packages(cargo(), packages, profile)?;
        tree.add_headers(&root().join("generated/include"))?;
        tree.add_headers(&root().join("adapters/native-cpu/include"))?;
        place_all(&root().join("generated/package"), &tree.lib())?;
        Ok(tree)
    }

    /// Builds `packages` in the workspace where `cargo` runs, and adds their shared libraries and commands.
    pub fn add_packages(&self, cargo: Command, packages: &[&str], profile: Profile) -> Result<()> {
        for artifact in build(cargo, packages, profile)? {
            let built = Path::new(artifact["filenames"][0].as_str().unwrap_or_default());
            if let Some(command) = artifact["executable"].as_str().map(Path::new) {
                place(command, &self.dir.join("bin").join(command.file_name().unwrap_or_default()))?;
            } else if has_kind(&artifact, "cdylib") {
                let name = format!("lib{}.so", artifact["target"]["name"].as_str().unwrap_or_default());
                self.add_library(&built.with_file_name(&name), &name)?;
            }
        }
        Ok(())
    }

    pub fn bin(&self, command: &str) -> PathBuf {
        self.dir.join("bin").join(command)
    }

    pub fn include(&self) -> PathBuf {
        self.dir.join("include")
    }

    pub fn lib(&self) -> PathBuf {
        self.dir.join("lib")
    }

    /// The library of this name under its soname: `ur_loader` gives `lib/libur_loader.so.0`.
    pub fn library(&self, name: &str) -> PathBuf {
        self.lib().join(format!("lib{name}.so.0"))
    }

    /// Copies everything in `folder` to `include`.
    pub fn add_headers(&self, folder: &Path) -> Result<()> {
        place_all(folder, &self.include())
    }

    /// Compiles one C file to `program`, linked to this tree's library `name`.
    pub fn compile_program(&self, source: &Path, name: &str, program: &Path) -> Result<()> {
        let mut cc = c_compiler();
        cc.arg("-I").arg(self.include()).arg(source).arg("-o").arg(program).arg(self.library(name));
        output(cc.args(["-Xlinker", "-rpath", "-Xlinker"]).arg(self.lib())).map(drop)
    }

    /// Compiles a test's or a benchmark's C program. It finds the loader from `bin`, wherever the tree is moved.
    pub fn compile_scenarios(&self, source: &Path, program: &Path) -> Result<()> {
        fs::create_dir_all(self.dir.join("bin"))?;
        let mut cc = c_compiler();
        cc.args(["-std=gnu11", "-Wno-pedantic", "-Wno-unused-parameter", "-Wno-unused-variable"]);
        cc.arg("-I").arg(self.include()).arg("-I").arg(root().join("xtask/testing/c")).arg(source);
        cc.arg("-o").arg(program).arg(self.library("ur_loader"));
        output(cc.args(["-pthread", "-ldl", "-Wl,-rpath,$ORIGIN/../lib"])).map(drop)
    }

    fn add_library(&self, built: &Path, name: &str) -> Result<()> {
        // An older release's loader has the same soname, so it gets a folder: `oneapi-2025.3`.
        if let Some(version) =
            name.strip_prefix("libur_loader_oneapi_").and_then(|rest| rest.strip_suffix(".so"))
        {
            return place(
                built,
                &self.lib().join(format!("oneapi-{}/libur_loader.so.0", version.replace('_', "."))),
            );
        }
        let soname = format!("{name}.0");
        place(built, &self.lib().join(&soname))?;
        // Adapters are opened, never linked, so they need no name for the linker.
        let link = self.lib().join(name);
        if !name.contains("_adapter_") && !link.is_symlink() {
            symlink(soname, link)?;
        }
        Ok(())
    }
}

/// Cargo's record of each thing that it built.
fn build(mut command: Command, packages: &[&str], profile: Profile) -> Result<Vec<Value>> {
    command.args(["build", "--message-format=json-render-diagnostics"]);
    command.args(packages.iter().flat_map(|package| ["--package", package]));
    command.args(["--profile", profile.name()]);
    if profile == Profile::Debug {
        // Tests make these builds, and nobody watches their progress.
        command.arg("--quiet");
    }
    let built = command.stderr(Stdio::inherit()).output().context("cannot start cargo")?;
    ensure!(built.status.success(), "cannot build {}", packages.join(", "));
    let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>();
    let messages = messages.collect::<Result<Vec<_>, _>>()?;
    Ok(messages.into_iter().filter(|message| message["reason"] == "compiler-artifact").collect())
}

fn has_kind(artifact: &Value, kind: &str) -> bool {
    artifact["target"]["kind"].as_array().is_some_and(|kinds| kinds.iter().any(|each| each == kind))
}

/// Copies by renaming into place, since a running program may have the old file open.
fn place(from: &Path, to: &Path) -> Result<()> {
    let modified = |path: &Path| fs::metadata(path).and_then(|metadata| metadata.modified()).ok();
    if modified(to).is_some_and(|copied| modified(from) == Some(copied)) {
        return Ok(());
    }
    let folder = to.parent().context("a staged file has a folder")?;
    fs::create_dir_all(folder)?;
    let partial = folder.join(format!(".partial-{}", process::id()));
    fs::copy(from, &partial).with_context(|| format!("cannot copy {}", from.display()))?;
    fs::File::open(&partial)?.set_modified(fs::metadata(from)?.modified()?)?;
    Ok(fs::rename(partial, to)?)
}

fn place_all(from: &Path, to: &Path) -> Result<()> {
    for entry in fs::read_dir(from).with_context(|| format!("cannot read {}", from.display()))? {
        let entry = entry?;
        let place = if entry.file_type()?.is_dir() { place_all } else { place };
        place(&entry.path(), &to.join(entry.file_name()))?;
    }
    Ok(())
}
