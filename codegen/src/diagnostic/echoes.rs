//! Faults that only follow from a file that could not be read whole.

use super::{Diagnostics, Severity};
use crate::source::{FileId, Sources};
use std::collections::{BTreeSet, HashSet};

/// The codes for a name that another file may define.
const UNKNOWN: [&str; 5] =
    ["unknown-type", "unknown-constant", "unknown-group", "unknown-enumerator", "unknown-result"];

impl Diagnostics {
    /// The files that have an error so far.
    pub(crate) fn faulty_files(&self) -> BTreeSet<FileId> {
        let errors = self.0.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
        errors.map(|diagnostic| diagnostic.span.file).collect()
    }

    /// Drops the reports of an unknown name that one of the `unread` files seems to define.
    pub(crate) fn drop_echoes(&mut self, unread: &BTreeSet<FileId>, sources: &Sources) {
        let texts = unread.iter().filter_map(|file| sources.get(*file)).map(|file| file.text.as_str());
        let keys = texts.flat_map(|text| text.split_inclusive(':').filter_map(|part| part.strip_suffix(':')));
        let names =
            keys.filter_map(|key| key.rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '_').next());
        // A result is named with or without its first word.
        let defined: HashSet<_> =
            names.flat_map(|name| [name, name.split_once('_').map_or(name, |(_, rest)| rest)]).collect();
        self.0.retain(|diagnostic| {
            let name = sources.file(diagnostic.span).and_then(|file| file.text.get(diagnostic.span.range()));
            !(UNKNOWN.contains(&diagnostic.code) && name.is_some_and(|name| defined.contains(name)))
        });
    }
}
