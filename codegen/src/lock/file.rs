//! The lock as a file. Items are sorted and take one line each, so that two branches' additions merge.

use super::Lock;
use crate::diagnostic::Diagnostics;
use crate::read::syntax::Assigned;
use crate::read::{files, yaml};
use crate::source::{FileId, Sources, Span};
use crate::yaml_text::{self, Style};
use std::path::Path;

pub const FILE_NAME: &str = "abi.lock";
/// The newest version of the format that this release reads, and the one that it writes.
pub const FORMAT: u32 = 1;

const HEADING: &str =
    "# The frozen ABI. `tenon generate` adds to it, and refuses to change it. Commit it; do not edit it.";

impl Lock {
    /// The lock at `path`, and its file in `sources`. `None` after a fault has been reported.
    pub fn read(path: &Path, sources: &mut Sources, diagnostics: &mut Diagnostics) -> Option<(Self, FileId)> {
        let file = files::load(path, sources, diagnostics)?;
        let text = &sources[file].text;
        if let Some(at) = text.find("\n<<<<<<<") {
            diagnostics
                .error(
                    "bad-lock",
                    Span::new(file, at + 1..at + 8),
                    "this merge conflict has not been resolved",
                )
                .help("keep the lines of both sides");
            return None;
        }
        // Our own parser has the limits and finds repeated keys, which serde_yaml would pass over.
        let faults = diagnostics.0.len();
        let documents = yaml::parse(sources, file, diagnostics).filter(|_| diagnostics.0.len() == faults)?;
        let format = documents.first().and_then(|document| document.get("format"));
        let span = format.map_or(Span::new(file, 0..0), |format| format.span);
        match format.and_then(|format| format.as_str()?.parse::<u32>().ok()) {
            None => _ = diagnostics.error("bad-lock", span, "this is not a lock: it has no `format`"),
            Some(format) if format > FORMAT => {
                let message = format!("this lock has format {format}, and this release reads up to {FORMAT}");
                diagnostics.error("newer-format", span, message).help("use a newer Tenon");
            }
            Some(_) => match serde_yaml::from_str(text) {
                Ok(lock) if has_sound_tables(&documents[0], diagnostics) => return Some((lock, file)),
                Ok(_) => {}
                Err(error) => {
                    let at =
                        error.location().map_or(0, |location| text.floor_char_boundary(location.index()));
                    diagnostics.error("bad-lock", Span::new(file, at..at), error.to_string());
                }
            },
        }
        None
    }

    pub fn to_text(&self) -> String {
        let mut value = serde_yaml::to_value(self).expect("a lock is plain data");
        if let Some(sections) = value.as_mapping_mut() {
            sections.retain(|name, section| {
                name == "tables" || section.as_mapping().is_none_or(|it| !it.is_empty())
            });
        }
        let style = |path: &[&str]| match path {
            ["symbol_version"] => Style::Line,
            [_] => Style::Paragraph,
            ["enums" | "flags", _] => Style::Block,
            _ => Style::Line,
        };
        format!("{HEADING}\n{}", yaml_text::write(&value, &style))
    }

    /// The numbers and slots that the resolver must keep.
    pub fn assigned(&self) -> Assigned {
        Assigned {
            function_ids: self.function_ids.clone(),
            retired_ids: self.retired_ids.clone(),
            values: self
                .enums
                .values()
                .chain(self.flags.values())
                .flatten()
                .map(|(name, value)| (name.clone(), *value))
                .collect(),
            tables: Some(self.tables.clone().into_iter().collect()),
        }
    }
}

/// Tables are the only part of a lock whose names reach generated code.
fn has_sound_tables(lock: &yaml::Node, diagnostics: &mut Diagnostics) -> bool {
    let Some(tables) = lock.get("tables").and_then(yaml::Node::as_mapping) else {
        diagnostics.error("bad-lock", lock.span, "this lock has no `tables`").help("restore it from Git");
        return false;
    };
    let is_name = |name: &str| {
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    let unsound = tables.iter().find(|(name, _)| !is_name(name));
    if let Some((name, _)) = unsound {
        diagnostics.error("bad-lock", name.span, format!("`{}` cannot name a table", name.escape_debug()));
    }
    unsound.is_none()
}
