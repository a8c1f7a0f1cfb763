//! Breaking changes as faults of the spec.

use super::lock::Lock;
use super::{Change, Impact, compare};
use crate::diagnostic::Diagnostics;
use crate::model::{Api, Item, Member, TypeKind};
use crate::source::{FileId, Sources, Span};
use std::collections::HashMap;

/// Reports each way in which `now`, the lock of `api`, breaks `frozen`, which was read from `text`.
pub fn enforce(
    api: &Api,
    now: &Lock,
    frozen: &Lock,
    file: FileId,
    text: &str,
    diagnostics: &mut Diagnostics,
) {
    let places = Places::new(api, file, text);
    for change in compare(frozen, now).iter().filter(|change| change.impact == Impact::Breaking) {
        places.report(change, places.in_topics(change), diagnostics);
    }
}

/// Reports each of `breaks` where the spec has it, and where the frozen lock in `file` has.
pub(super) fn report_breaks(
    api: &Api,
    breaks: &[Change],
    file: FileId,
    sources: &Sources,
    diagnostics: &mut Diagnostics,
) {
    if breaks.is_empty() {
        return;
    }
    let places = Places::new(api, file, &sources[file].text);
    for change in breaks {
        places.report(change, places.in_topics(change).or_else(|| in_api_file(change, sources)), diagnostics);
    }
}

struct Places<'a> {
    items: HashMap<&'a str, (&'a Item, &'a [Member])>,
    /// By section of the lock, the name that starts each line.
    lines: Vec<(&'a str, HashMap<&'a str, Span>)>,
    file: FileId,
}

impl<'a> Places<'a> {
    fn new(api: &'a Api, file: FileId, text: &'a str) -> Self {
        Self { items: items(api), lines: lines(file, text), file }
    }

    fn report(&self, change: &Change, in_spec: Option<Span>, diagnostics: &mut Diagnostics) {
        let in_lock = self.in_lock(change);
        let span = in_spec.or(in_lock).unwrap_or(Span::new(self.file, 0..0));
        let fault =
            diagnostics.error("breaking-change", span, format!("{}: {}", change.change, change.reason));
        if let Some(in_lock) = in_lock.filter(|in_lock| *in_lock != span) {
            fault.related(in_lock, "frozen here");
        }
        fault.help("keep it as it was and add a new item, or generate with `--allow-breaking`");
    }

    fn in_topics(&self, change: &Change) -> Option<Span> {
        let (item, members) = self.items.get(change.item.as_str())?;
        let member = members.iter().find(|member| Some(&member.name) == change.member.as_ref());
        Some(member.map_or(item.span, |member| member.span))
    }

    fn in_lock(&self, change: &Change) -> Option<Span> {
        let find =
            |section: &str, name: &str| self.lines.iter().find(|it| it.0 == section)?.1.get(name).copied();
        let as_fact = change.key.as_ref().and_then(|key| match (change.item.as_str(), &change.member) {
            (section @ ("api" | "results"), _) => find(section, key),
            (item, Some(member)) => find("facts", &format!("{item}.{member}")),
            (item, None) => find("facts", item),
        });
        // Of a function's two lines, the later has its signature.
        let mut declarations = self.lines.iter().rev().filter(|(section, _)| *section != "facts");
        as_fact.or_else(|| declarations.find_map(|(_, names)| names.get(change.item.as_str()).copied()))
    }
}

fn items(api: &Api) -> HashMap<&str, (&Item, &[Member])> {
    let mut items: Vec<(&Item, &[Member])> = Vec::new();
    items.extend(api.macros.iter().map(|definition| (&definition.item, &[][..])));
    items.extend(api.constants.iter().map(|constant| (&constant.item, &[][..])));
    items.extend(api.variables.iter().map(|variable| (&variable.item, &[][..])));
    items.extend(api.presets.iter().map(|preset| (&preset.item, &[][..])));
    items.extend(api.functions.iter().map(|function| (&function.item, &function.params[..])));
    for definition in &api.types {
        let members = definition.as_callback().map_or(definition.fields(), |callback| &callback.params);
        items.push((&definition.item, members));
        if let TypeKind::Enum(enumeration) = &definition.kind {
            items.extend(enumeration.values.iter().map(|value| (&value.item, &[][..])));
        }
    }
    let formulas = api.formulas.iter().map(|formula| (formula.item.name.as_str(), (&formula.item, &[][..])));
    formulas.chain(items.into_iter().map(|place| (place.0.c_name.as_str(), place))).collect()
}

fn lines(file: FileId, text: &str) -> Vec<(&str, HashMap<&str, Span>)> {
    let mut sections: Vec<(&str, HashMap<_, _>)> = Vec::new();
    for line in text.lines().filter(|line| !line.is_empty()) {
        let entry = line.trim_start_matches([' ', '-']);
        let name = entry.split(':').next().unwrap_or(entry);
        if entry.len() == line.len() {
            sections.push((name, HashMap::new()));
        }
        let start = name.as_ptr().addr() - text.as_ptr().addr();
        if let Some((_, names)) = sections.last_mut() {
            names.insert(name, Span::new(file, start..start + name.len()));
        }
    }
    sections
}

/// The key of `api.yml` that `change` comes from, if the file has it.
fn in_api_file(change: &Change, sources: &Sources) -> Option<Span> {
    let key = match (change.item.as_str(), change.key.as_deref()) {
        ("api", Some("package")) => "name",
        ("api", Some("oldest_version")) => "version",
        ("api" | "results", Some(key)) => key,
        (key @ "symbol_version", _) => key,
        _ => return None,
    };
    let index = sources.iter().position(|file| file.path.file_stem().is_some_and(|stem| stem == "api"))?;
    let file = FileId(index as u32);
    let text = &sources[file].text;
    let starts_key = |at: &usize| *at == 0 || text[..*at].ends_with([' ', '\n', '{', ',']);
    let start = text.match_indices(&format!("{key}:")).map(|(at, _)| at).find(starts_key)?;
    Some(Span::new(file, start..start + key.len()))
}
