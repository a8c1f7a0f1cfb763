//! Two ABIs compared, each from a spec or from a lock.

mod accepted;

pub use super::baseline::Revision;
pub use accepted::Entry;

use super::lock::{FILE_NAME, Lock};
use super::{Baseline, Change, Impact, compare};
use crate::diagnostic::{Diagnostics, Report};
use crate::source::Sources;
use crate::{Error, Generator};
use std::path::Path;

/// The version of the JSON form. Keys may be added without changing it.
const JSON_FORMAT: u32 = 1;

#[derive(Debug, Clone)]
pub struct Diff {
    changes: Vec<Change>,
    /// The breaks that a list accepts, which are not among `changes`.
    accepted: Vec<Change>,
    unmatched: Vec<Entry>,
    is_complete: bool,
}

impl Diff {
    /// Each side is a spec's folder, in either dialect, or a lock file.
    pub fn new(old: &Path, new: &Path) -> Result<Self, Error> {
        let old = abi(old, None)?;
        let new = abi(new, Some(&old))?;
        let is_complete = old.has_facts() && new.has_facts();
        Ok(Self { changes: compare(&old, &new), accepted: Vec::new(), unmatched: Vec::new(), is_complete })
    }

    /// Sets apart the breaks that the file `list` names, one a line. They no longer make it breaking.
    pub fn accepting(mut self, list: &Path) -> Result<Self, Error> {
        for entry in accepted::read(list)? {
            let is_named = |change: &mut Change| change.impact == Impact::Breaking && entry.matches(change);
            self.accepted.extend(self.changes.extract_if(.., is_named));
            if !self.accepted.iter().any(|change| entry.matches(change)) {
                self.unmatched.push(entry);
            }
        }
        Ok(self)
    }

    pub fn accepted(&self) -> &[Change] {
        &self.accepted
    }

    /// The entries of the lists that match no break.
    pub fn unmatched(&self) -> &[Entry] {
        &self.unmatched
    }

    /// All but the accepted ones. The breaking ones come first.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Whether more than C's declarations were compared. A lock of format 1 has no more.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    pub fn is_breaking(&self) -> bool {
        self.with(Impact::Breaking).next().is_some()
    }

    pub fn to_text(&self) -> String {
        self.sections(|title| format!("{title}:\n"), "  ")
    }

    pub fn to_markdown(&self) -> String {
        self.sections(|title| format!("### {title}\n\n"), "- ")
    }

    pub fn to_json(&self) -> String {
        let mut json = serde_json::json!({
            "format": JSON_FORMAT,
            "breaking": self.is_breaking(),
            "complete": self.is_complete,
            "changes": self.changes,
        });
        if !self.accepted.is_empty() || !self.unmatched.is_empty() {
            json["accepted"] = serde_json::json!(self.accepted);
            json["unmatched"] = serde_json::json!(self.unmatched);
        }
        format!("{json:#}")
    }

    fn with(&self, impact: Impact) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(move |change| change.impact == impact)
    }

    fn sections(&self, heading: fn(&str) -> String, bullet: &str) -> String {
        if self.changes.is_empty() && self.accepted.is_empty() {
            return "The ABI is unchanged.".to_owned();
        }
        let [breaking, compatible]: [Vec<_>; 2] =
            [Impact::Breaking, Impact::Compatible].map(|impact| self.with(impact).collect());
        let accepted: Vec<_> = self.accepted.iter().collect();
        let mut text = String::new();
        for (title, changes) in
            [("Breaking", &breaking), ("Accepted", &accepted), ("Compatible", &compatible)]
        {
            let lines: String =
                changes.iter().map(|it| format!("{bullet}{}: {}\n", it.change, it.reason)).collect();
            if !lines.is_empty() {
                text.extend([heading(title), lines, "\n".to_owned()]);
            }
        }
        text += &format!("{} breaking, ", breaking.len());
        if !accepted.is_empty() {
            text += &format!("{} accepted, ", accepted.len());
        }
        text + &format!("{} compatible", compatible.len())
    }
}

fn abi(path: &Path, earlier: Option<&Lock>) -> Result<Lock, Error> {
    if path.is_dir() {
        return Ok(Generator::new(path).allow_breaking(true).check_after(earlier)?.abi().clone());
    }
    let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let lock = match path.parent() {
        // A spec's own lock can have its facts from the spec that was committed with it.
        Some(folder) if path.ends_with(FILE_NAME) && path.is_file() => {
            let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
            Baseline::of_spec(folder, &mut sources, &mut diagnostics).and_then(Baseline::into_lock_on_disk)
        }
        _ => Lock::read(path, &mut sources, &mut diagnostics).map(|(lock, _)| lock),
    };
    lock.ok_or_else(|| Error::Spec(Report::new(sources, diagnostics)))
}
