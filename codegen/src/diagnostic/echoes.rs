//! Faults that only follow from a file that could not be read whole.

use super::{Diagnostic, Diagnostics, Severity};
use crate::source::{FileId, Sources, Span};
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// The codes for a name that another file may define.
const UNKNOWN: [&str; 5] =
    ["unknown-type", "unknown-constant", "unknown-group", "unknown-enumerator", "unknown-result"];

/// The codes for a value that could not be read, which leaves its key as if it had not been written.
const UNREAD_VALUE: [&str; 3] = ["wrong-shape", "invalid-number", "out-of-range"];

impl Diagnostics {
    /// The files that have an error so far.
    pub(crate) fn faulty_files(&self) -> BTreeSet<FileId> {
        let errors = self.0.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
        errors.map(|diagnostic| diagnostic.span.file).collect()
    }

    /// Drops the reports that would go once the faults of the `unread` files were mended.
    pub(crate) fn drop_echoes(&mut self, unread: &BTreeSet<FileId>, sources: &Sources) {
        self.drop_unknown_names(unread, sources);
        self.drop_missing_keys(sources);
    }

    /// An item does not lack a key whose value is at fault. Its name is the last before that value.
    fn drop_missing_keys(&mut self, sources: &Sources) {
        let mut by_place: BTreeMap<Span, Vec<&str>> = BTreeMap::new();
        for fault in self.0.iter().filter(|fault| fault.code == "missing-key") {
            by_place.entry(fault.span).or_default().push(&fault.message);
        }
        let mut echoes = HashSet::new();
        for fault in self.0.iter().filter(|fault| UNREAD_VALUE.contains(&fault.code)) {
            let Some(key) = key_of(fault, sources) else { continue };
            let Some((owner, messages)) = by_place.range(..fault.span).next_back() else { continue };
            for message in messages {
                if message.contains(&format!("`{key}`")) && is_within(fault.span, *owner, sources) {
                    echoes.insert((*owner, (*message).to_owned()));
                }
            }
        }
        self.0.retain(|fault| !echoes.contains(&(fault.span, fault.message.clone())));
    }

    /// A name is not unknown if one of the `unread` files seems to define it.
    fn drop_unknown_names(&mut self, unread: &BTreeSet<FileId>, sources: &Sources) {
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

/// The key whose value `fault` is about.
fn key_of<'a>(fault: &Diagnostic, sources: &'a Sources) -> Option<&'a str> {
    let before = sources.file(fault.span)?.text.get(..fault.span.start as usize)?;
    let key = before.trim_end_matches([' ', '\n', '"', '\'']).strip_suffix(':')?;
    key.rsplit([' ', '\n', '{', ',']).next()
}

/// Whether `value`, which comes after the name `item`, belongs to it: each line up to there is indented more.
fn is_within(value: Span, item: Span, sources: &Sources) -> bool {
    let Some(file) = sources.file(item).filter(|_| item.file == value.file) else { return false };
    let indent = |line: &str| line.len() - line.trim_start().len();
    let own_line = file.text[..item.start as usize].rsplit('\n').next().unwrap_or_default();
    let mut later_lines = file.text[item.start as usize..value.start as usize].lines().skip(1);
    later_lines.all(|line| indent(line) > indent(own_line) || line.is_empty() || line.starts_with('#'))
}
