//! A folder that is written once, and is then its user's to edit.

use super::{leftovers, stage};
use crate::Error;
use crate::emit::File;
use std::collections::BTreeSet;
use std::path::Path;
use walkdir::{DirEntry, WalkDir};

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
