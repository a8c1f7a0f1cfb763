//! A list of the breaks that a project has chosen to make.

use crate::Error;
use crate::abi::Change;
use serde::Serialize;
use std::fs;
use std::path::Path;

/// One line of the list.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Entry {
    pub file: String,
    pub line: usize,
    pub text: String,
}

/// The entries of the file at `path`. A line that is blank or starts with `#` is none.
pub fn read(path: &Path) -> Result<Vec<Entry>, Error> {
    let text = fs::read_to_string(path).map_err(|cause| Error::Read { path: path.to_owned(), cause })?;
    let mut entries = Vec::new();
    for (index, line) in text.trim_start_matches('\u{feff}').lines().enumerate() {
        // A line of the Markdown form starts with a dash.
        let text = line.trim().trim_start_matches("- ");
        if !text.is_empty() && !text.starts_with('#') {
            entries.push(Entry { file: path.display().to_string(), line: index + 1, text: text.to_owned() });
        }
    }
    Ok(entries)
}

impl Entry {
    /// It is the change's sentence, with or without its reason, or else names its item or `item.member`.
    pub(super) fn matches(&self, change: &Change) -> bool {
        if self.text == change.change || self.text == format!("{}: {}", change.change, change.reason) {
            return true;
        }
        let name = self.text.split(" #").next().unwrap_or_default().trim_end();
        match name.split_once('.') {
            Some((item, member)) => item == change.item && change.member.as_deref() == Some(member),
            None => name == change.item,
        }
    }
}
