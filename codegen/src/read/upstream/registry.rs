//! Upstream's registry of functions: the id of each, and the name of that id.

use super::catalog::Catalog;
use super::document::{Document, Kind};
use super::{SpecFile, enumeration};
use crate::diagnostic::Diagnostics;
use crate::read::syntax::{Assigned, Digits, Enum, Enumerator, List, Map, Text, Topic};
use std::collections::{HashMap, HashSet};

/// The enums of function ids, each with its namespace.
pub struct Registries(Vec<(String, Document)>);

/// One value of such an enum.
pub struct Entry<'a> {
    name: &'a Text,
    id: u32,
    /// Its function with that one's file, unless it has left the spec.
    function: Option<(&'a SpecFile, &'a Document)>,
}

impl Registries {
    /// Takes them out of the files, since our resolver derives them.
    pub fn take(files: &mut [SpecFile]) -> Self {
        let mut registries = Vec::new();
        for file in files {
            let name = format!("{}_function_t", file.namespace.value);
            let taken = file.documents.extract_if(.., |it| it.kind == Kind::Enum && *it.name == name);
            registries.extend(taken.map(|registry| (file.namespace.value.clone(), registry)));
        }
        Self(registries)
    }

    pub fn entries<'a>(
        &'a self,
        files: &'a [SpecFile],
        catalog: &Catalog,
        diagnostics: &mut Diagnostics,
    ) -> Vec<Entry<'a>> {
        // Upstream has changed its mind about where underscores go, so names are compared without them.
        let squashed = |name: &str| name.replace('_', "").to_ascii_lowercase();
        let by_name: HashMap<_, _> =
            functions(files).map(|(file, it)| (squashed(&it.name), (file, it))).collect();
        let mut entries = Vec::new();
        for (namespace, registry) in &self.0 {
            for (item, id) in enumeration::values(registry, catalog, diagnostics) {
                let Ok(id) = u32::try_from(id) else {
                    let message = format!("{id} is out of range for a function's id");
                    diagnostics.error("bad-value", item.name.span, message);
                    continue;
                };
                let function = by_name.get(&squashed(&format!("{namespace}{}", *item.name))).copied();
                entries.push(Entry { name: &item.name, id, function });
            }
        }
        entries
    }

    /// Warns of each function that its registry lacks: it gets an id that upstream would not give it.
    pub fn report_missing(
        &self,
        entries: &[Entry],
        files: &[SpecFile],
        digits: Digits,
        found: &mut Diagnostics,
    ) {
        let listed: HashSet<_> =
            entries.iter().filter_map(|entry| Some(entry.function?.1.name.span)).collect();
        for (file, function) in
            functions(files).filter(|(_, it)| !listed.contains(&it.name.span) && it.id.is_none())
        {
            let Some((_, registry)) = self.0.iter().find(|(namespace, _)| *namespace == *file.namespace)
            else {
                continue;
            };
            let message = format!("`{}` is not in the registry, so it gets an id by a hash", *function.name);
            let help = format!("add `{}` to `{}`", id_name(file, function, digits), *registry.name);
            found.warning("missing-id", function.name.span, message).help(help);
        }
    }
}

fn functions(files: &[SpecFile]) -> impl Iterator<Item = (&SpecFile, &Document)> {
    let documents = files.iter().flat_map(|file| file.documents.iter().map(move |document| (file, document)));
    documents.filter(|(_, document)| document.kind == Kind::Function)
}

fn id_name(file: &SpecFile, function: &Document, digits: Digits) -> String {
    digits.shouting(function.name.strip_prefix(file.namespace.as_str()).unwrap_or(&function.name))
}

/// Where upstream's scripts part words at digits. Level Zero's, which has no registry, end a word with them.
/// Unified Runtime's did so at first, and start one with them since: its registry shows which.
pub fn digits(entries: &[Entry]) -> Digits {
    let named_by = |digits| {
        let fits = |entry: &&Entry| {
            entry.function.is_some_and(|(file, it)| id_name(file, it, digits) == **entry.name)
        };
        entries.iter().filter(fits).count()
    };
    if entries.is_empty() || named_by(Digits::EndWord) > named_by(Digits::StartWord) {
        Digits::EndWord
    } else {
        Digits::StartWord
    }
}

pub fn assign_ids(entries: &[Entry], assigned: &mut Assigned) {
    for Entry { name, id, function } in entries {
        match function {
            Some((_, function)) => _ = assigned.function_ids.insert(function.name.value.clone(), *id),
            None => _ = assigned.retired_ids.insert(*id, name.value.clone()),
        }
    }
}

/// Gives each id of `file` the registry's name too, where that does not follow `digits`.
pub fn add_irregular_names(entries: &[Entry], file: &SpecFile, digits: Digits, topic: &mut Topic) {
    let mut values = Map::default();
    for entry in entries {
        let Some((_, function)) = entry.function.filter(|(own, _)| std::ptr::eq(*own, file)) else {
            continue;
        };
        let regular = Text::new(id_name(file, function, digits), entry.name.span);
        if *regular != **entry.name && topic.namespace.is_none() {
            values
                .0
                .push((entry.name.clone(), Enumerator { of: List(vec![regular]), ..Enumerator::default() }));
        }
    }
    if let Some((first, _)) = values.0.first() {
        let name = Text::new("function".to_owned(), first.span);
        topic.enums.0.push((name, Enum { extend: true, values, ..Enum::default() }));
    }
}
