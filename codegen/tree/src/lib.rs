//! A release tree has `bin`, `include` and `lib`. `tenon dist` fills one, and so do the tests that need libraries,
//! which is why this is no part of the generator.

mod linkage;

pub use linkage::Linkage;

use serde_json::Value;
use std::fs;
use std::io::{self, Error};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};

/// A command or a shared library that Cargo has built.
#[derive(Debug, Clone)]
pub struct Artifact {
    pub path: PathBuf,
    pub is_library: bool,
    /// The `Cargo.toml` of its package.
    pub manifest: PathBuf,
}

/// Runs `cargo`, which has its subcommand and its options, with its progress shown. `for_rustc` go after a `--`.
pub fn build(cargo: &mut Command, for_rustc: &[String]) -> io::Result<Vec<Artifact>> {
    cargo.arg("--message-format=json-render-diagnostics");
    if !for_rustc.is_empty() {
        cargo.arg("--").args(for_rustc);
    }
    let built = cargo.stderr(Stdio::inherit()).output();
    let built = built.map_err(|cause| Error::new(cause.kind(), format!("cannot start `cargo`: {cause}")))?;
    if !built.status.success() {
        return Err(Error::other(format!("`cargo` has failed ({})", built.status)));
    }
    // A macro or a build script may print other lines.
    let lines = built.stdout.split(|byte| *byte == b'\n');
    let messages = lines.filter_map(|line| serde_json::from_slice::<Value>(line).ok());
    Ok(messages.filter_map(|message| Artifact::of(&message)).collect())
}

impl Artifact {
    fn of(message: &Value) -> Option<Self> {
        if message["reason"] != "compiler-artifact" {
            return None;
        }
        let manifest = message["manifest_path"].as_str()?.into();
        if let Some(command) = message["executable"].as_str() {
            return Some(Self { path: command.into(), is_library: false, manifest });
        }
        message["target"]["kind"].as_array()?.iter().find(|kind| *kind == "cdylib")?;
        let mut files = message["filenames"].as_array()?.iter().filter_map(Value::as_str);
        let folder = Path::new(files.find(|file| file.ends_with(".so"))?).parent()?;
        let path = folder.join(format!("lib{}.so", message["target"]["name"].as_str()?));
        Some(Self { path, is_library: true, manifest })
    }

    /// Such as `libkv_loader.so`.
    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().display().to_string()
    }

    /// Copies it into `tree`, and gives its place there. A library goes by its soname, which is `NAME.0` if it has none.
    pub fn place_in(&self, tree: &Path) -> io::Result<PathBuf> {
        let (name, lib) = (self.name(), tree.join("lib"));
        if !self.is_library {
            return place(&self.path, &tree.join("bin").join(name));
        }
        let soname = Linkage::of(&self.path)?.soname.unwrap_or_else(|| format!("{name}.0"));
        // It stands in for another, as an older release's loader does. So it gets a folder, named as its package's is.
        if !soname.starts_with(&name) {
            let folder = self.manifest.parent().and_then(Path::file_name).unwrap_or_default();
            return place(&self.path, &lib.join(folder).join(soname));
        }
        let placed = place(&self.path, &lib.join(&soname))?;
        // Adapters are opened, never linked, so they need no name for the linker.
        let link = lib.join(&name);
        if !name.contains("_adapter_") && link.symlink_metadata().is_err() {
            symlink(soname, &link).map_err(about(&link))?;
        }
        Ok(placed)
    }
}

/// Copies by renaming into place, since a running program may have the old file open.
pub fn place(from: &Path, to: &Path) -> io::Result<PathBuf> {
    let modified = fs::metadata(from).and_then(|it| it.modified()).map_err(about(from))?;
    if fs::metadata(to).and_then(|it| it.modified()).is_ok_and(|copied| copied == modified) {
        return Ok(to.to_owned());
    }
    let partial = to.with_file_name(format!(".partial-{}", process::id()));
    let copy = || {
        fs::create_dir_all(to.parent().unwrap_or(to))?;
        fs::copy(from, &partial)?;
        fs::File::open(&partial)?.set_modified(modified)?;
        fs::rename(&partial, to)
    };
    copy().map(|()| to.to_owned()).map_err(about(to))
}

/// Copies all that is below the folder `from`.
pub fn place_all(from: &Path, to: &Path) -> io::Result<()> {
    for entry in fs::read_dir(from).map_err(about(from))? {
        let path = entry.map_err(about(from))?.path();
        let copy = to.join(path.file_name().unwrap_or_default());
        if path.is_dir() {
            place_all(&path, &copy)?;
        } else {
            place(&path, &copy)?;
        }
    }
    Ok(())
}

fn about(path: &Path) -> impl FnOnce(Error) -> Error {
    move |cause| Error::new(cause.kind(), format!("`{}`: {cause}", path.display()))
}
