//! What a newer header adds, written into the files of a spec as its author left them.

use super::convert::{Converted, Edit, Item, Update};
use super::fresh::style;
use super::words;
use super::yaml_edit::Editor;
use crate::diagnostic::Diagnostics;
use crate::emit::File;
use crate::import::{spec_file, verify};
use crate::model::Api;
use crate::read::c_header::{Header, Place};
use crate::read::yaml::{self, Entry, Node};
use crate::source::{FileId, Sources, Span};
use crate::{Checked, Error};
use indexmap::IndexMap;
use serde_yaml::{Mapping, Value};
use std::collections::HashMap;
use std::path::Path;

/// The topic for new items if the spec has none.
const FIRST_TOPIC: &str = "general";

/// The files of the spec in `folder` that change, with their paths below it.
pub fn files(
    converted: &Converted,
    header: &Header,
    checked: &Checked,
    folder: &Path,
) -> Result<Vec<File>, Error> {
    let (api, sources) = (checked.api(), checked.warnings().sources());
    let neighbours = neighbours(api, header, sources);
    let mut by_file: HashMap<Option<FileId>, Vec<&Item>> = HashMap::new();
    for item in &converted.items {
        by_file.entry(closest(item, &converted.items, &neighbours)).or_default().push(item);
    }
    let mut files = Vec::new();
    if let Some(items) = by_file.get(&None) {
        files.push(spec_file(FIRST_TOPIC, &Value::Mapping(sections(items)), &style));
    }
    for id in api.topics.iter().map(|topic| topic.span.file) {
        let Some(source) = sources.get(id) else { continue };
        let root =
            yaml::parse(sources, id, &mut Diagnostics::default()).and_then(|mut documents| documents.pop());
        let Some(root) = root else { continue };
        let mut editor = Editor::new(&source.text);
        // Additions that end at one place come inner first.
        update(&mut editor, &root, converted.updates.iter().filter(|update| update.item.file == id));
        add_items(&mut editor, &root, by_file.get(&Some(id)).map_or(&[], Vec::as_slice));
        if editor.has_changes() {
            let path = source.path.clone();
            let raw =
                std::fs::read_to_string(&path).map_err(|cause| Error::Read { path: path.clone(), cause })?;
            files.push(File {
                path: path.strip_prefix(folder).unwrap_or(&path).to_owned(),
                text: editor.apply(&raw),
            });
        }
    }
    Ok(files)
}

fn sections(items: &[&Item]) -> Mapping {
    let mut sections = Mapping::new();
    for item in items {
        sections.entry(item.section.into()).or_insert_with(|| Mapping::new().into())[&item.name] =
            item.body.clone();
    }
    sections
}

fn entry<'n>(node: &'n Node, key: &str) -> Option<&'n Entry> {
    node.as_mapping()?.iter().find(|(name, _)| name.value == key)
}

fn add_items(editor: &mut Editor, root: &Node, items: &[&Item]) {
    let mut missing = Mapping::new();
    for (name, entries) in sections(items) {
        let section = name.as_str().unwrap_or_default();
        match (entry(root, section), entries) {
            (Some(written), Value::Mapping(entries)) => editor.add(written, &[section], entries, None),
            (_, entries) => _ = missing.insert(name, entries),
        }
    }
    if !missing.is_empty() {
        editor.add_sections(missing);
    }
}

fn update<'u>(editor: &mut Editor, root: &Node, updates: impl Iterator<Item = &'u Update>) {
    // The items and their values, by the places of their names.
    let mut entries: HashMap<Span, (&str, &Entry)> = HashMap::new();
    for (section, items) in root.as_mapping().unwrap_or_default() {
        for item in items.as_mapping().unwrap_or_default() {
            let values = item.1.get("values").and_then(Node::as_mapping).unwrap_or_default();
            entries
                .extend(values.iter().chain([item]).map(|entry| (entry.0.span, (section.as_str(), entry))));
        }
    }
    let mut additions: IndexMap<_, Mapping> = IndexMap::new();
    for Update { item, change, .. } in updates {
        let Some((_, (_, node))) = entries.get(item) else { continue };
        match change {
            Edit::Add { key, name, body, before } => {
                additions
                    .entry((*item, *key, *before))
                    .or_default()
                    .insert(name.as_str().into(), body.clone());
            }
            Edit::Set { key, value } => set(editor, node, key, value),
        }
    }
    for ((item, key, before), added) in additions {
        let (section, (name, node)) = entries[&item];
        if let Some(members) = entry(node, key) {
            editor.add(members, &[section, name, key], added, before);
        }
    }
}

/// A value that the spec works out, by `of` or by its position, is left for the author.
fn set(editor: &mut Editor, item: &Node, key: &str, value: &Value) {
    let is_simple = |(_, node): &&Entry| {
        matches!(node.value, yaml::Value::Scalar(_, yaml::Style::Plain | yaml::Style::Quoted))
    };
    if let Some(old) = entry(item, key).filter(is_simple) {
        editor.replace(old, key, value);
    } else if let Some(old) = entry(item, "bit").filter(is_simple) {
        match value.as_u64().filter(|number| number.is_power_of_two()) {
            Some(number) => editor.replace(old, "bit", &number.trailing_zeros().into()),
            None => editor.replace(old, key, value),
        }
    }
}

/// An item of the spec, as something that a new one could stand beside.
struct Neighbour {
    file: FileId,
    words: Vec<String>,
    is_function: bool,
    is_macro: bool,
    place: Option<Place>,
}

fn neighbours(api: &Api, header: &Header, sources: &Sources) -> Vec<Neighbour> {
    let mut neighbours = Vec::new();
    for (c_name, item) in verify::items(api) {
        let topic = &api[item.topic];
        if topic.namespace != api.prefix || sources.file(topic.span).is_none() {
            continue;
        }
        let origins = [
            header.functions.get(&c_name).map(|it| &it.origin),
            header.typedefs.get(&c_name).map(|it| &it.origin),
            header.constants.get(&c_name).map(|it| &it.origin),
            header.macros.get(&c_name).map(|it| &it.origin),
        ];
        neighbours.push(Neighbour {
            file: topic.span.file,
            words: words::lower(&item.name),
            is_function: origins[0].is_some(),
            is_macro: origins[3].is_some(),
            place: origins.into_iter().flatten().next().map(|origin| origin.place),
        });
    }
    neighbours
}

/// The file of the item that is most like `item`: of its kind, with the most words in common, and nearest in the header.
fn closest(item: &Item, items: &[Item], neighbours: &[Neighbour]) -> Option<FileId> {
    // What C writes out in place goes with what has it.
    let user = items
        .iter()
        .find(|user| item.place.is_none() && user.place.is_some() && user.uses.contains(&item.id));
    let item = user.unwrap_or(item);
    let words = words::lower(&item.name);
    let likeness = |other: &&Neighbour| {
        let is_same_kind =
            (other.is_function, other.is_macro) == (item.section == "functions", item.section == "macros");
        let shared = words.iter().filter(|word| other.words.contains(word)).count();
        let distance = match (item.place, other.place) {
            (Some(here), Some(there)) if here.file == there.file => here.line.abs_diff(there.line),
            _ => u32::MAX,
        };
        (is_same_kind, shared, u32::MAX - distance)
    };
    neighbours.iter().max_by_key(likeness).map(|neighbour| neighbour.file)
}
