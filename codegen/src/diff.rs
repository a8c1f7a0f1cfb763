//! Two ABIs compared, each from a spec or from a lock.

use crate::check::abi::{Change, Impact, compare};
use crate::diagnostic::{Diagnostics, Report};
use crate::lock::Lock;
use crate::source::Sources;
use crate::{Error, Generator};
use std::path::Path;

/// The version of the JSON form. Keys may be added without changing it.
const JSON_FORMAT: u32 = 1;

#[derive(Debug, Clone)]
pub struct Diff {
    changes: Vec<Change>,
}

impl Diff {
    /// Each side is a spec's folder, in either dialect, or a lock file.
    pub fn new(old: &Path, new: &Path) -> Result<Self, Error> {
        let old = abi(old, None)?;
        let new = abi(new, Some(&old))?;
        Ok(Self { changes: compare(&old, &new) })
    }

    /// The breaking ones come first.
    pub fn changes(&self) -> &[Change] {
        &self.changes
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
        let (breaking, changes) = (self.is_breaking(), &self.changes);
        format!(
            "{:#}",
            serde_json::json!({ "format": JSON_FORMAT, "breaking": breaking, "changes": changes })
        )
    }

    fn with(&self, impact: Impact) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(move |change| change.impact == impact)
    }

    fn sections(&self, heading: fn(&str) -> String, bullet: &str) -> String {
        if self.changes.is_empty() {
            return "The ABI is unchanged.".to_owned();
        }
        let mut text = String::new();
        for (title, impact) in [("Breaking", Impact::Breaking), ("Compatible", Impact::Compatible)] {
            let line = |it: &Change| format!("{bullet}{}: {}\n", it.change, it.reason);
            let lines: String = self.with(impact).map(line).collect();
            if !lines.is_empty() {
                text.extend([heading(title), lines, "\n".to_owned()]);
            }
        }
        let [breaking, compatible] = [Impact::Breaking, Impact::Compatible].map(|it| self.with(it).count());
        text + &format!("{breaking} breaking, {compatible} compatible")
    }
}

fn abi(path: &Path, earlier: Option<&Lock>) -> Result<Lock, Error> {
    if path.is_dir() {
        return Ok(Generator::new(path).allow_breaking(true).check_after(earlier)?.abi().clone());
    }
    let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    match Lock::read(path, &mut sources, &mut diagnostics) {
        Some((lock, _)) => Ok(lock),
        None => Err(Error::Spec(Report::new(sources, diagnostics))),
    }
}
