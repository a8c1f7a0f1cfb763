//! The copy of the runtime that `tenon new` puts in a project, which must match the generated code.

mod find;
mod record;

use super::{Plan, cannot_write, leftovers};
use crate::Error;
use crate::emit::File;
use record::{Fingerprint, Record};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// How the manifest of a copy starts, in every release.
pub const MARK: &str = "# Copied from Tenon, under its licence.";

/// The files of this release's runtime, with their paths below its folder.
#[derive(Debug)]
pub struct RuntimeCopy(pub Vec<File>);

impl RuntimeCopy {
    /// All that a fresh copy in `folder` holds.
    pub fn files_in(&self, folder: &Path) -> Vec<File> {
        let files = self.0.iter().cloned().chain([record::file(&self.0)]);
        files.map(|file| File { path: folder.join(file.path), ..file }).collect()
    }

    /// Adds to `plan` what the copy needs, if the workspace of its output uses one.
    pub(crate) fn refresh(&self, plan: &mut Plan) -> Result<(), Error> {
        let Some(folder) = find::copy_used_by(&plan.folder) else { return Ok(()) };
        let changes_before = plan.writes.len() + plan.removals.len();
        let record = Record::of_copy(&folder)?;
        let wanted: BTreeMap<_, _> = self.0.iter().map(|file| (&*file.path, &*file.text)).collect();
        let paths: BTreeSet<_> = wanted.keys().copied().chain(record.paths()).collect();
        for path in &paths {
            refresh_file(plan, &folder, path, record.get(path), wanted.get(path).copied())?;
        }
        // It comes last, so that the run after an interrupted one still knows the earlier files.
        let File { path, text } = record::file(&self.0);
        plan.add(File { path: folder.join(path), text })?;
        if plan.writes.len() + plan.removals.len() == changes_before {
            return Ok(());
        }
        let folders: BTreeSet<_> = paths.iter().filter_map(|path| path.parent()).collect();
        let below = folders.into_iter().filter(|below| *below != Path::new(""));
        plan.removals.extend(below.flat_map(|below| leftovers::find(&folder.join(below))));
        plan.notes.push(format!("brought the copy of the runtime in `{}` up to date", folder.display()));
        Ok(())
    }
}

/// `copied` is what Tenon last wrote to the file, and `wanted` is what this release has there.
fn refresh_file(
    plan: &mut Plan,
    folder: &Path,
    below: &Path,
    copied: Option<Fingerprint>,
    wanted: Option<&str>,
) -> Result<(), Error> {
    let path = folder.join(below);
    let present = match fs::read_to_string(&path) {
        Ok(text) => Some(text),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(cannot_write(&path)(error)),
    };
    let (found, needed) = (present.as_deref().map(Fingerprint::of), wanted.map(Fingerprint::of));
    // An edit stays in force for as long as Tenon has no change of its own to that file.
    if found == needed || found.is_some() && copied == needed {
        return Ok(());
    }
    // What a link leads to is no part of the copy.
    if let Some(link) = path.ancestors().take_while(|part| *part != folder).find(|part| part.is_symlink()) {
        return Err(Error::InTheWay { path: link.to_owned() });
    }
    if let Some(text) = present.filter(|_| found != copied) {
        let saved = free_name(&path);
        plan.notes.push(format!(
            "`{}` is not as Tenon wrote it, and must change: your text is kept in `{}`, which is not compiled",
            path.display(),
            saved.display(),
        ));
        plan.backups.push(File { path: saved, text });
    }
    match wanted {
        Some(text) => plan.writes.push(File { path, text: text.to_owned() }),
        None => plan.removals.push(path),
    }
    Ok(())
}

fn free_name(path: &Path) -> PathBuf {
    let (mut name, mut count) = (path.with_added_extension("edited"), 1);
    while name.symlink_metadata().is_ok() {
        count += 1;
        name = path.with_added_extension(format!("edited-{count}"));
    }
    name
}
