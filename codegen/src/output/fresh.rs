//! A folder that is written once, and is then its user's to edit.

use super::{cannot_write, leftovers, stage};
use crate::emit::File;
use crate::{Error, Generator};
use std::collections::BTreeSet;
use std::path::Path;
use walkdir::{DirEntry, WalkDir};

/// As [`create`], with all that `generate` makes of the `spec` among `files`. `manifest` is given the
/// folders of the packages, and returns the workspace's `Cargo.toml`.
pub fn create_project(
    folder: &Path,
    mut files: Vec<File>,
    manifest: impl FnOnce(&[&Path]) -> String,
) -> Result<(), Error> {
    let scratch = super::scratch()?;
    create(scratch.path(), files.clone())?;
    // Its members are not known yet, but what is generated depends on there being a workspace.
    let workspace = scratch.path().join("Cargo.toml");
    std::fs::write(&workspace, "[workspace]").map_err(cannot_write(&workspace))?;
    let checked = Generator::new(scratch.path().join("spec")).check()?;
    for path in checked.write(scratch.path().join("generated"))?.written {
        let text = std::fs::read_to_string(&path).map_err(cannot_write(&path))?;
        files.push(File { path: path.strip_prefix(scratch.path()).unwrap_or(&path).to_owned(), text });
    }
    let manifests = files.iter().filter(|file| file.path.ends_with("Cargo.toml"));
    let mut packages: Vec<_> = manifests.filter_map(|file| file.path.parent()).collect();
    packages.sort();
    files.push(File { path: "Cargo.toml".into(), text: manifest(&packages) });
    create(folder, files)
}

/// Writes all of `files` below `folder` or none. Nothing may be there already but hidden files, such as `.git`,
/// and what an interrupted attempt has left.
pub fn create(folder: &Path, files: Vec<File>) -> Result<(), Error> {
    let files: Vec<_> = files.into_iter().map(|file| File { path: folder.join(file.path), ..file }).collect();
    let parents = files.iter().flat_map(|file| file.path.ancestors().skip(1));
    let needed: BTreeSet<_> = parents.filter(|parent| parent.starts_with(folder)).collect();
    let mut in_the_way: Vec<_> =
        files.iter().map(|file| file.path.clone()).filter(|path| path.exists()).collect();
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let (path, is_hidden) = (entry.path(), entry.file_name().as_encoded_bytes().starts_with(b"."));
        if !(is_hidden || needed.contains(path.as_path()) && holds_only_leftovers(&path)) {
            in_the_way.push(path);
        }
    }
    match in_the_way.into_iter().min() {
        Some(path) => Err(Error::InTheWay { path }),
        None => stage::commit(&[], &files, &needed.into_iter().flat_map(leftovers::find).collect::<Vec<_>>()),
    }
}

/// Replaces or adds all of `files` below `folder`, or none.
pub fn edit(folder: &Path, files: Vec<File>) -> Result<(), Error> {
    let files: Vec<_> = files.into_iter().map(|file| File { path: folder.join(file.path), ..file }).collect();
    stage::commit(&[], &files, &leftovers::find(folder).into_iter().collect::<Vec<_>>())
}

fn holds_only_leftovers(folder: &Path) -> bool {
    let is_harmless = |entry: DirEntry| entry.file_type().is_dir() || leftovers::is_temporary(entry.path());
    WalkDir::new(folder).into_iter().all(|entry| entry.is_ok_and(is_harmless))
}
