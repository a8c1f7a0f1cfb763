//! Diagnostics as text for people, and as JSON for editors and CI.

use super::{Diagnostic, Diagnostics, Severity};
use crate::source::{FileId, Sources, Span};
use annotate_snippets::{AnnotationKind, Element, Group, Level, Renderer, Snippet};
use serde_json::{Value, json};
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::ops::Range;

/// The version of the JSON form. Keys may be added without changing it.
const JSON_FORMAT: u32 = 1;
/// Past this many, more faults only hide the first ones. The JSON form has them all.
const MOST_SHOWN: usize = 500;

/// The faults of one run in the order of their places, with the text that they point into.
#[derive(Clone, Default)]
pub struct Report {
    sources: Sources,
    diagnostics: Vec<Diagnostic>,
}

impl Report {
    pub fn new(sources: Sources, diagnostics: Diagnostics) -> Self {
        let mut diagnostics = diagnostics.0;
        diagnostics.sort_by_key(|diagnostic| (diagnostic.span.file, diagnostic.span.start));
        // A fault in a group or behind an anchor is met once for each use.
        let mut seen = HashSet::new();
        diagnostics.retain(|diagnostic| seen.insert((diagnostic.span, diagnostic.message.clone())));
        Self { sources, diagnostics }
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count()
    }

    /// Each fault with its source line, then the totals. Empty when there is no fault.
    pub fn to_text(&self, colour: bool) -> String {
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        let mut places = Places::new(&self.sources);
        let mut shown: Vec<_> = self.diagnostics.iter().collect();
        if shown.len() > MOST_SHOWN {
            shown.sort_by_key(|diagnostic| diagnostic.severity != Severity::Error);
            shown.truncate(MOST_SHOWN);
        }
        let mut text: String =
            shown.iter().map(|diagnostic| renderer.render(&[places.group(diagnostic)]) + "\n\n").collect();
        let totals = [Severity::Error, Severity::Warning].into_iter().filter_map(|severity| {
            let count = self.count(severity);
            (count > 0).then(|| format!("{count} {}{}", severity.name(), if count == 1 { "" } else { "s" }))
        });
        text += &totals.collect::<Vec<_>>().join(", ");
        if shown.len() < self.diagnostics.len() {
            text += &format!("; {MOST_SHOWN} are shown, and `--format json` lists all");
        }
        text
    }

    /// One object. Lines and columns count from 1, columns in characters.
    pub fn to_json(&self) -> String {
        let mut places = Places::new(&self.sources);
        let diagnostics = self.diagnostics.iter().map(|diagnostic| {
            let related = diagnostic
                .related
                .iter()
                .map(|(span, label)| places.json(*span, json!({ "message": label })));
            let fault = json!({
                "severity": diagnostic.severity.name(),
                "code": diagnostic.code,
                "message": diagnostic.message,
                "help": diagnostic.help,
                "related": related.collect::<Vec<_>>(),
            });
            places.json(diagnostic.span, fault)
        });
        format!("{:#}", json!({ "format": JSON_FORMAT, "diagnostics": diagnostics.collect::<Vec<_>>() }))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.to_text(false))
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Severity {
    fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

/// Turns spans into lines and columns.
struct Places<'a> {
    sources: &'a Sources,
    line_starts: HashMap<FileId, Vec<usize>>,
}

/// A span, cut to its first line.
struct Place<'a> {
    path: String,
    line_number: usize,
    line: &'a str,
    within_line: Range<usize>,
}

impl<'a> Places<'a> {
    fn new(sources: &'a Sources) -> Self {
        Self { sources, line_starts: HashMap::new() }
    }

    fn find(&mut self, span: Span) -> Option<Place<'a>> {
        let file = self.sources.file(span)?;
        let starts = self.line_starts.entry(span.file).or_insert_with(|| {
            [0].into_iter().chain(file.text.match_indices('\n').map(|(at, _)| at + 1)).collect()
        });
        let start =
            file.text.floor_char_boundary((span.start as usize).min(file.text.len().saturating_sub(1)));
        let line_number = starts.partition_point(|line| *line <= start);
        let line_start = starts[line_number - 1];
        let line = &file.text[line_start..starts.get(line_number).map_or(file.text.len(), |next| next - 1)];
        let end = line.ceil_char_boundary((span.end as usize).max(start) - line_start);
        Some(Place {
            path: file.path.display().to_string(),
            line_number,
            line,
            within_line: start - line_start..end,
        })
    }

    fn group(&mut self, diagnostic: &'a Diagnostic) -> Group<'a> {
        let level = if diagnostic.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let related =
            diagnostic.related.iter().map(|(span, label)| (*span, AnnotationKind::Context, Some(label)));
        let marks = [(diagnostic.span, AnnotationKind::Primary, None)].into_iter().chain(related);
        let snippets = marks.filter_map(|(span, kind, label)| {
            let Place { path, line_number, line, within_line } = self.find(span)?;
            let annotation = kind.span(within_line).label(label.map(String::as_str));
            Some(Element::from(
                Snippet::source(line).path(path).line_start(line_number).annotation(annotation),
            ))
        });
        let help = diagnostic.help.iter().map(|help| Level::HELP.message(help).into());
        level.primary_title(&diagnostic.message).id(diagnostic.code).elements(snippets.chain(help))
    }

    /// `object` with the keys of a place, which are null for a fault that has none.
    fn json(&mut self, span: Span, mut object: Value) -> Value {
        let place = self.find(span);
        let column = |place: &Place, at: usize| place.line[..at].chars().count() + 1;
        object["file"] = json!(place.as_ref().map(|place| &place.path));
        object["line"] = json!(place.as_ref().map(|place| place.line_number));
        object["column"] = json!(place.as_ref().map(|place| column(place, place.within_line.start)));
        object["end_column"] = json!(place.as_ref().map(|place| column(place, place.within_line.end)));
        object
    }
}
