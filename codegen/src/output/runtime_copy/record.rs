//! What Tenon wrote to each file of a copy, by which an old file is told from an edited one.

use crate::Error;
use crate::emit::File;
use crate::output::{stays_inside, text_at};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const FILE_NAME: &str = ".tenon-copy";

/// The first release wrote no record. This is the one that its copies would have.
const OF_FIRST_RELEASE: &str = include_str!("first_release.txt");

/// The 64-bit FNV-1a hash of a text with line feeds. Projects store it, so it can never change.
#[derive(Clone, Copy, PartialEq)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(text: &str) -> Self {
        let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self(text.replace("\r\n", "\n").bytes().fold(0xcbf2_9ce4_8422_2325, step))
    }
}

pub struct Record(BTreeMap<PathBuf, Fingerprint>);

impl Record {
    /// A damaged line counts for nothing, so its file is taken for the user's.
    pub fn of_copy(folder: &Path) -> Result<Self, Error> {
        let text = text_at(&folder.join(FILE_NAME))?;
        let entries = text.as_deref().unwrap_or(OF_FIRST_RELEASE).lines().filter_map(|line| {
            let (hash, path) = line.split_once(' ')?;
            let fingerprint = Fingerprint(u64::from_str_radix(hash, 16).ok()?);
            (!path.is_empty() && stays_inside(Path::new(path))).then(|| (path.into(), fingerprint))
        });
        Ok(Self(entries.collect()))
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.keys().map(PathBuf::as_path)
    }

    pub fn get(&self, path: &Path) -> Option<Fingerprint> {
        self.0.get(path).copied()
    }
}

/// The record of a copy of `files`.
pub fn file(files: &[File]) -> File {
    let sorted: BTreeMap<_, _> = files.iter().map(|file| (&file.path, Fingerprint::of(&file.text))).collect();
    let mut text = "# What Tenon wrote here, by which `tenon generate` knows your edits.\n".to_owned();
    for (path, Fingerprint(hash)) in sorted {
        text += &format!("{hash:016x} {}\n", path.display());
    }
    File { path: FILE_NAME.into(), text }
}
