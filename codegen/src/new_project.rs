//! The folder that `tenon new` makes.

use crate::emit::File;
use crate::output::cannot_write;
use crate::output::fresh::create;
use crate::{Error, Generator, scratch};
use std::path::Path;

/// Writes `files` into an empty `folder`, with all that `generate` makes of the `spec` among them.
/// `manifest` is given the
/// folders of the packages, and returns the workspace's `Cargo.toml`.
pub fn create_project(
    folder: &Path,
    mut files: Vec<File>,
    manifest: impl FnOnce(&[&Path]) -> String,
) -> Result<(), Error> {
    let scratch = scratch::folder()?;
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
