//! Which of the new items an error in the spec, or in the header that is generated from it, is about.

use super::convert::{Converted, Edit, Reason};
use crate::diagnostic::{Diagnostics, Report, Severity};
use crate::read::c_header::Header;
use crate::read::yaml::{self, Entry, Node};
use crate::source::{FileId, Span};
use std::collections::HashMap;

/// The ids that `report`, which is about the spec, finds fault with.
pub fn in_spec(report: &Report, converted: &Converted) -> Vec<(String, Reason)> {
    let mut roots: HashMap<FileId, Option<Node>> = HashMap::new();
    let mut culprit = |span: Span| {
        report.sources().file(span)?;
        let parse = || yaml::parse(report.sources(), span.file, &mut Diagnostics::default())?.pop();
        let root = roots.entry(span.file).or_insert_with(parse).as_ref()?;
        let (section, items) = entry_at(root, span)?;
        let (name, body) = entry_at(items, span)?;
        if let Some(item) =
            converted.items.iter().find(|item| item.section == **section && item.name == **name)
        {
            return Some(item.id.clone());
        }
        let member =
            entry_at(body, span).and_then(|(_, members)| entry_at(members, span)).map_or(name, |(it, _)| it);
        let mut updates = converted.updates.iter();
        let update = updates.find(|update| match &update.change {
            Edit::Add { name, .. } => name == member.as_str(),
            Edit::Set { .. } => update.id.ends_with(member.as_str()),
        });
        update.map(|update| update.id.clone())
    };
    let mut faults = Vec::new();
    for error in report.diagnostics().iter().filter(|diagnostic| diagnostic.severity == Severity::Error) {
        let mut spans = [error.span].into_iter().chain(error.related.iter().map(|(span, _)| *span));
        faults.extend(spans.find_map(&mut culprit).map(|id| (id, error.message.clone())));
    }
    faults
}

/// The entry of a mapping that `span` lies in.
fn entry_at(mapping: &Node, span: Span) -> Option<&Entry> {
    mapping.as_mapping()?.iter().rfind(|(key, _)| key.span.start <= span.start)
}

/// The includes through which the generated header reaches the other library's file that has the first error in `report`.
pub fn includes(report: &Report, header: &Header) -> Vec<String> {
    let faulty = report.diagnostics().first().and_then(|error| report.sources().file(error.span));
    let mut reaching: Vec<_> = header
        .files
        .iter()
        .position(|file| faulty.is_some_and(|it| it.path == file.path))
        .into_iter()
        .collect();
    let mut next = 0;
    while let Some(&included) = reaching.get(next) {
        for (index, file) in header.files.iter().enumerate() {
            if !reaching.contains(&index)
                && file.inclusions.iter().any(|inclusion| inclusion.file == included)
            {
                reaching.push(index);
            }
        }
        next += 1;
    }
    reaching.into_iter().filter_map(|index| header.files[index].included_as.clone()).collect()
}

/// The id that the compiler's first error in `report` is about. Later ones may only follow from it.
pub fn in_header(report: &Report, converted: &Converted) -> Option<(String, Reason)> {
    let error = report.diagnostics().first()?;
    let text = &report.sources().file(error.span)?.text;
    let start = text[..error.span.start as usize].rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].lines().next()?;
    let is_separator = |c: char| !c.is_ascii_alphanumeric() && c != '_';
    let mut words = [&text[error.span.range()]].into_iter().chain(line.split(is_separator));
    let item = words
        .find_map(|word| converted.items.iter().find(|item| item.id.rsplit(' ').next() == Some(word)))?;
    Some((item.id.clone(), format!("the generated header would not compile: {}", error.message)))
}
