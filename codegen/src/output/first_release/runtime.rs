//! The copy of the runtime that the release put in a project, for its user to own.
//!
//! Until `tenon upgrade` takes it away, the project's workspace names it, so it must match the generated code.

use crate::Error;
use crate::emit::{File, runtime};
use crate::output::workspace::{self, Workspace};
use crate::output::{Plan, cannot_write, has_banner, leftovers, text_at};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// How the manifest of a copy starts.
const MARK: &str = "# Copied from Tenon, under its licence.";

/// The fingerprint and the path of each file that the release wrote.
const RELEASED_FILES: &str = include_str!("runtime.txt");

pub struct RuntimeCopy {
    pub folder: PathBuf,
}

impl RuntimeCopy {
    /// The workspace's runtime, if that is such a copy.
    pub fn of(workspace: &Workspace) -> Option<Self> {
        let folder = workspace.runtime_folder()?;
        let manifest = fs::read_to_string(folder.join("Cargo.toml")).ok()?;
        manifest.contains(MARK).then(|| Self { folder: workspace::shortened(&folder) })
    }

    /// Adds to `plan` what makes it today's runtime.
    pub fn refresh(&self, plan: &mut Plan) -> Result<(), Error> {
        let changes_before = plan.writes.len() + plan.removals.len();
        let mut present = self.files()?;
        for mut file in runtime::files(workspace::RUNTIME, &self.folder) {
            if file.path.ends_with("Cargo.toml") {
                file.text.insert_str(0, &format!("{MARK}\n"));
            }
            let is_ours = present.remove(&file.path);
            if text_at(&file.path)?.is_some_and(|text| text == file.text) {
                continue;
            }
            // What a link leads to is no part of the copy.
            let mut parts = file.path.ancestors().take_while(|part| *part != self.folder);
            if let Some(link) = parts.find(|part| part.is_symlink()) {
                return Err(Error::InTheWay { path: link.to_owned() });
            }
            if is_ours == Some(false) {
                set_aside(&file.path, plan)?;
            }
            plan.writes.push(file);
        }
        for (path, is_ours) in present {
            // An edited `src/mock.rs` would clash with today's `src/mock/mod.rs`.
            let is_edited = !is_ours && self.released_fingerprint(&path).is_some();
            if is_edited {
                set_aside(&path, plan)?;
            }
            if is_ours || is_edited {
                plan.removals.push(path);
            }
        }
        if plan.writes.len() + plan.removals.len() > changes_before {
            plan.notes.push(format!(
                "brought the copy of the runtime in `{}` up to date; after `tenon upgrade` the project needs none",
                self.folder.display()
            ));
        }
        Ok(())
    }

    /// Adds to `plan` the removal of all that Tenon wrote there. The user's files stay.
    pub fn remove(&self, plan: &mut Plan) -> Result<(), Error> {
        plan.folders.push(self.folder.parent().unwrap_or(&self.folder).to_owned());
        for (path, is_ours) in self.files()? {
            if is_ours {
                plan.removals.push(path);
            } else {
                plan.notes
                    .push(format!("`{}` holds your text, so it stays, but is not compiled", path.display()));
            }
        }
        Ok(())
    }

    /// Each file, and whether it is as Tenon wrote it.
    fn files(&self) -> Result<BTreeMap<PathBuf, bool>, Error> {
        let mut files = BTreeMap::new();
        for entry in WalkDir::new(&self.folder) {
            let entry =
                entry.map_err(|error| Error::Read { path: self.folder.clone(), cause: error.into() })?;
            if !entry.file_type().is_file() {
                continue;
            }
            let path = entry.into_path();
            let text = text_at(&path)?.unwrap_or_default();
            let is_source = path.extension().is_some_and(|end| end == "rs" || end == "toml");
            let is_ours = (is_source && has_banner(&text))
                || leftovers::is_temporary(&path)
                || self.released_fingerprint(&path) == Some(fingerprint(&text));
            files.insert(path, is_ours);
        }
        Ok(files)
    }

    fn released_fingerprint(&self, path: &Path) -> Option<u64> {
        let mut entries = RELEASED_FILES.lines().filter_map(|line| line.split_once(' '));
        let (hash, _) = entries.find(|(_, below)| self.folder.join(below) == path)?;
        u64::from_str_radix(hash, 16).ok()
    }
}

/// The 64-bit FNV-1a hash.
fn fingerprint(text: &str) -> u64 {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, step)
}

/// Saves the user's text from a file that is about to change.
fn set_aside(path: &Path, plan: &mut Plan) -> Result<(), Error> {
    let (mut saved, mut count) = (path.with_added_extension("edited"), 1);
    while saved.symlink_metadata().is_ok() {
        count += 1;
        saved = path.with_added_extension(format!("edited-{count}"));
    }
    plan.notes.push(format!(
        "`{}` is not as Tenon wrote it, and must change: your text is kept in `{}`, which is not compiled",
        path.display(),
        saved.display(),
    ));
    plan.backups.push(File { path: saved, text: fs::read_to_string(path).map_err(cannot_write(path))? });
    Ok(())
}
