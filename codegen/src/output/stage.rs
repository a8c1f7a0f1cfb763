//! Changes a set of files together, or not at all.

use super::cannot_write;
use crate::Error;
use crate::emit::File;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

pub fn commit(writes: &[File], removals: &[PathBuf]) -> Result<(), Error> {
    let mut new_folders = Vec::new();
    let staged = stage(writes, removals, &mut new_folders).inspect_err(|_| {
        for folder in new_folders.iter().rev() {
            // The error that brought us here is the one to tell.
            let _ = fs::remove_dir(folder);
        }
    })?;
    for (temporary, file) in staged.into_iter().zip(writes) {
        temporary.persist(&file.path).map_err(|failure| cannot_write(&file.path)(failure.error))?;
    }
    removals.iter().try_for_each(|path| fs::remove_file(path).map_err(cannot_write(path)))
}

/// Writes each file beside its place. A full disk or a read-only folder shows here, where nothing has changed.
fn stage(
    writes: &[File],
    removals: &[PathBuf],
    new_folders: &mut Vec<PathBuf>,
) -> Result<Vec<TempPath>, Error> {
    for path in removals {
        write_beside(path, "", new_folders).map_err(cannot_write(path))?;
    }
    writes
        .iter()
        .map(|file| write_beside(&file.path, &file.text, new_folders).map_err(cannot_write(&file.path)))
        .collect()
}

fn write_beside(path: &Path, text: &str, new_folders: &mut Vec<PathBuf>) -> io::Result<TempPath> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    let missing: Vec<_> = folder.ancestors().take_while(|folder| !folder.exists()).collect();
    new_folders.extend(missing.into_iter().rev().map(Path::to_owned));
    fs::create_dir_all(folder)?;
    // Made here, because `tempfile`'s own files are readable only by their owner.
    let mut file =
        tempfile::Builder::new().prefix(".tenon").make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    Ok(file.into_temp_path())
}
