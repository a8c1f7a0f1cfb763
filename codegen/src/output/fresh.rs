//! A folder that is written once, and is then its user's to edit.

use super::stage;
use crate::Error;
use crate::emit::File;
use std::path::Path;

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
