//! Rendered files to disk. All that can be foreseen to fail does so before the first file changes.

pub mod first_release;
pub mod fresh;
mod leftovers;
mod stage;
pub mod upgrade;
pub mod workspace;

use crate::Error;
use crate::emit::{BANNER, File, Selection};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

/// The list of the files that the last run wrote: no others are ever removed.
const LIST: &str = ".tenon-files";

/// What it takes to bring an output folder up to date.
#[derive(Debug)]
pub struct Plan {
    /// A folder below one of these is removed with its last file.
    folders: Vec<PathBuf>,
    /// With their whole paths.
    writes: Vec<File>,
    removals: Vec<PathBuf>,
    /// The user's text from files that are written or removed.
    backups: Vec<File>,
    /// What to tell the user once the plan is applied.
    pub notes: Vec<String>,
}

impl Plan {
    /// `files` have paths below `folder`, and are all that `selection` covers. Any other file is left as it is.
    pub fn new(folder: &Path, mut files: Vec<File>, selection: &Selection) -> Result<Self, Error> {
        files.sort_by(|a, b| a.path.cmp(&b.path));
        assert!(
            files.iter().all(|file| stays_inside(&file.path)),
            "the checks let only plain names into paths"
        );
        let twice = files.windows(2).find(|pair| pair[0].path == pair[1].path).map(|pair| &pair[0].path);
        assert_eq!(twice, None, "the checks give each topic a file of its own");

        let earlier = text_at(&folder.join(LIST))?.unwrap_or_default();
        let earlier: BTreeSet<_> =
            earlier.lines().filter(|line| !line.starts_with('#')).map(Path::new).collect();
        let mut now: BTreeSet<_> = files.iter().map(|file| file.path.as_path()).collect();
        now.extend(earlier.iter().filter(|path| stays_inside(path) && !selection.covers(path)));
        let stale = earlier.difference(&now).filter(|path| stays_inside(path)).map(|path| folder.join(path));
        let in_use: BTreeSet<_> =
            now.iter().flat_map(|path| path.ancestors().skip(1)).map(|below| folder.join(below)).collect();
        let mut removals: Vec<_> = stale.filter(|path| is_still_ours(path, &in_use)).collect();
        removals.extend(leftovers_of(folder, &now, &in_use));

        let list: String = now.iter().map(|path| format!("{}\n", path.display())).collect();
        files.push(File { path: LIST.into(), text: format!("# {BANNER}\n{list}") });
        let changed = files.into_par_iter().map(|file| {
            let path = folder.join(&file.path);
            match text_at(&path)? {
                Some(text) if text == file.text => Ok(None),
                Some(text)
                    if !has_banner(&text) && (has_banner(&file.text) || !earlier.contains(&*file.path)) =>
                {
                    Err(Error::InTheWay { path })
                }
                _ => Ok(Some(File { path, text: file.text })),
            }
        });
        let writes = changed
            .filter_map(Result::transpose)
            .collect::<Vec<_>>()
            .into_iter()
            .collect::<Result<_, _>>()?;
        Ok(Self {
            folders: vec![folder.to_owned()],
            writes,
            removals,
            backups: Vec::new(),
            notes: Vec::new(),
        })
    }

    /// Adds a file that has its own path, such as the lock.
    pub fn add(&mut self, file: File) -> Result<(), Error> {
        let place = stage::place_of(&file.path).map_err(cannot_write(&file.path))?;
        for leftover in leftovers::find(stage::folder_of(&place)) {
            if !self.removals.contains(&leftover) {
                self.removals.push(leftover);
            }
        }
        if text_at(&file.path)?.as_ref() != Some(&file.text) {
            self.writes.push(file);
        }
        Ok(())
    }

    pub fn written(&self) -> Vec<PathBuf> {
        self.writes.iter().map(|file| file.path.clone()).collect()
    }

    pub fn removed(&self) -> Vec<PathBuf> {
        self.removals.clone()
    }

    pub fn apply(&self) -> Result<(), Error> {
        stage::commit(&self.backups, &self.writes, &self.removals)?;
        for path in &self.removals {
            let Some(top) = self.folders.iter().find(|top| path.starts_with(top)) else { continue };
            // Only an empty folder can be removed, so the first failure is where to stop.
            let mut folders = path.ancestors().skip(1).take_while(|folder| folder != top);
            folders.find(|folder| fs::remove_dir(folder).is_err());
        }
        Ok(())
    }
}

/// Replaces one file that has its own path, whole or not at all.
pub fn write_file(file: File) -> Result<(), Error> {
    stage::commit(&[], &[file], &[])
}

fn stays_inside(path: &Path) -> bool {
    path.components().all(|part| matches!(part, Component::Normal(_)))
}

fn has_banner(text: &str) -> bool {
    text.contains(BANNER)
}

/// Whether nobody has put a file of their own where we once wrote. A link is followed only if it is one of the
/// folders `in_use`, so that the list of files cannot lead anywhere else.
fn is_still_ours(path: &Path, in_use: &BTreeSet<PathBuf>) -> bool {
    let is_link = path.ancestors().take_while(|part| !in_use.contains(*part)).any(Path::is_symlink);
    !is_link && text_at(path).is_ok_and(|text| text.is_some_and(|text| has_banner(&text)))
}

/// What interrupted runs have left in and near the folders `in_use`, which hold the `files` of `folder`.
fn leftovers_of(folder: &Path, files: &BTreeSet<&Path>, in_use: &BTreeSet<PathBuf>) -> Vec<PathBuf> {
    let mut folders = in_use.clone();
    // Such a run may have had another prefix, and so other folders beside ours.
    for ours in in_use.iter().filter(|ours| *ours != folder) {
        let below = walkdir::WalkDir::new(ours).max_depth(2).into_iter().flatten();
        folders.extend(below.filter(|entry| entry.file_type().is_dir()).map(|entry| entry.into_path()));
    }
    let links = files.iter().map(|path| folder.join(path)).filter(|path| path.is_symlink());
    // A link that cannot be followed is reported when its file is read.
    let places = links.filter_map(|link| stage::place_of(&link).ok());
    folders.extend(places.map(|place| stage::folder_of(&place).to_owned()));
    folders.iter().flat_map(|folder| leftovers::find(folder)).collect()
}

/// A file's text with line feeds, however Git has checked it out; `None` if there is no such file.
fn text_at(path: &Path) -> Result<Option<String>, Error> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(String::from_utf8_lossy(&bytes).replace("\r\n", "\n"))),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(cannot_write(path)(error)),
    }
}

pub fn cannot_write(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::Write { path: path.to_owned(), cause }
}
