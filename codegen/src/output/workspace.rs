//! The Cargo workspace round an output folder.

use crate::Error;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use toml_edit::{DocumentMut, Item};

pub const RUNTIME: &str = "tenon-runtime";

pub struct Workspace {
    /// With no link in it.
    pub root: PathBuf,
    pub manifest: DocumentMut,
}

impl Workspace {
    /// The one in which Cargo will put the packages below `folder`, which need not exist.
    pub fn round(folder: &Path) -> Result<Option<Self>, Error> {
        let folder = resolved(folder);
        for root in folder.ancestors() {
            let Some(manifest) = read_manifest(&root.join("Cargo.toml"))? else { continue };
            let workspace = Self { root: root.to_owned(), manifest };
            if workspace.manifest.contains_key("workspace") && !workspace.excludes(&folder) {
                return Ok(Some(workspace));
            }
        }
        Ok(None)
    }

    fn excludes(&self, folder: &Path) -> bool {
        let is_listed = |list| self.folders(list).any(|listed| folder.starts_with(listed));
        is_listed("exclude") && !self.folders("members").any(|member| member.starts_with(folder))
    }

    /// The entries of `members` or `exclude`.
    pub fn folders(&self, list: &str) -> impl Iterator<Item = PathBuf> {
        let entries = self.manifest["workspace"].get(list).and_then(Item::as_array).into_iter().flatten();
        entries.filter_map(|entry| Some(resolved(&self.root.join(entry.as_str()?))))
    }

    /// How it declares the runtime for its packages, if it does.
    pub fn runtime(&self) -> Option<&Item> {
        self.manifest["workspace"].get("dependencies")?.get(RUNTIME)
    }

    /// Where that runtime is, unless it comes from Git or a registry.
    pub fn runtime_folder(&self) -> Option<PathBuf> {
        Some(resolved(&self.root.join(self.runtime()?.get("path")?.as_str()?)))
    }

    /// Whether `folder` is among the results of a build, as a build script's `OUT_DIR` is.
    pub fn builds_into(&self, folder: &Path) -> bool {
        let folder = resolved(folder);
        let mut above = folder.ancestors().take_while(|above| *above != self.root);
        above.any(|above| above.join("CACHEDIR.TAG").exists())
    }
}

/// `None` if there is no such file.
pub fn read_manifest(path: &Path) -> Result<Option<DocumentMut>, Error> {
    let unreadable = |cause| Error::Read { path: path.to_owned(), cause };
    match fs::read_to_string(path) {
        Ok(text) => text.parse().map(Some).map_err(|fault| unreadable(io::Error::other(fault))),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        Err(error) => Err(unreadable(error)),
    }
}

/// The whole path, with no link and no `..`, whether or not it exists yet.
pub fn resolved(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(Path::new(".").join(path)).as_deref().unwrap_or(path).components() {
        if part == Component::ParentDir {
            resolved.pop();
            continue;
        }
        resolved.push(part);
        if let Ok(real) = resolved.canonicalize() {
            resolved = real;
        }
    }
    resolved
}

/// A resolved path as it is seen from the current folder, where it is below that.
pub fn shortened(path: &Path) -> PathBuf {
    match path.strip_prefix(resolved(Path::new("."))) {
        Ok(below) if below != Path::new("") => below.to_owned(),
        _ => path.to_owned(),
    }
}
