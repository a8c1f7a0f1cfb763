//! A folder that is written once, and is then its user's to edit.

use super::{cannot_write, stage};
use crate::emit::File;
use crate::{Error, Generator};
use std::path::Path;

/// As [`create`], with all that `generate` makes of the `spec` among `files`. `manifest` is given the
/// folders of the packages, and returns the workspace's `Cargo.toml`.
pub fn create_project(
    folder: &Path,
    mut files: Vec<File>,
    manifest: impl FnOnce(&[&Path]) -> String,
) -> Result<(), Error> {
    let scratch = tempfile::tempdir().map_err(cannot_write(&std::env::temp_dir()))?;
    create(scratch.path(), files.clone())?;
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

/// Writes all of `files` below `folder` or none. Nothing but hidden files, such as `.git`, may be there already.
pub fn create(folder: &Path, files: Vec<File>) -> Result<(), Error> {
    let files: Vec<_> = files.into_iter().map(|file| File { path: folder.join(file.path), ..file }).collect();
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let clashing = files.iter().map(|file| file.path.clone()).filter(|path| path.exists());
    match visible.map(|entry| entry.path()).chain(clashing).min() {
        Some(path) => Err(Error::InTheWay { path }),
        None => stage::commit(&files, &[]),
    }
}
