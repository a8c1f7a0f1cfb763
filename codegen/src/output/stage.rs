//! Changes a set of files together, or not at all.

use super::cannot_write;
use crate::Error;
use crate::emit::File;
use rayon::prelude::*;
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
    let paths = writes.iter().map(|file| &file.path);
    for path in removals.iter().chain(paths) {
        make_folder_of(path, new_folders).map_err(cannot_write(path))?;
    }
    for path in removals {
        write_beside(path, "").map_err(cannot_write(path))?;
    }
    let staged =
        writes.par_iter().map(|file| write_beside(&file.path, &file.text).map_err(cannot_write(&file.path)));
    // Gathered first, so that the error is always the earliest file's.
    staged.collect::<Vec<_>>().into_iter().collect()
}

fn folder_of(path: &Path) -> io::Result<PathBuf> {
    Ok(std::path::absolute(path)?.parent().ok_or(io::ErrorKind::IsADirectory)?.to_owned())
}

fn make_folder_of(path: &Path, new_folders: &mut Vec<PathBuf>) -> io::Result<()> {
    let folder = folder_of(path)?;
    let missing: Vec<_> = folder.ancestors().take_while(|folder| !folder.exists()).collect();
    for folder in missing.into_iter().rev() {
        new_folders.push(folder.to_owned());
        fs::create_dir_all(folder)?;
    }
    Ok(())
}

fn write_beside(path: &Path, text: &str) -> io::Result<TempPath> {
    // Made here, because `tempfile`'s own files are readable only by their owner.
    let mut file = tempfile::Builder::new()
        .prefix(".tenon")
        .make_in(folder_of(path)?, |path| fs::File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    Ok(file.into_temp_path())
}
