//! The order in which upstream's generator lays tables out.

use super::SpecFile;
use super::document::{Document, Kind};
use crate::model::Version;
use indexmap::IndexMap;

pub const DEFAULT_VERSION: Version = Version { major: 1, minor: 0 };
const DEFAULT_FILE_ORDINAL: i64 = 1000;
const DEFAULT_FUNCTION_ORDINAL: i64 = 100;

pub fn version(document: &Document) -> Version {
    document.version.as_ref().map_or(DEFAULT_VERSION, |version| version.value)
}

fn file_order(file: &SpecFile) -> (i64, Version) {
    let header = file.documents.iter().find(|document| document.kind == Kind::Header);
    (
        header.and_then(|it| it.ordinal).unwrap_or(DEFAULT_FILE_ORDINAL),
        header.map_or(DEFAULT_VERSION, version),
    )
}

#[derive(Default)]
struct Class<'a> {
    /// That of the file with its `class` document, if it has one.
    order: (i64, Version),
    functions: Vec<(&'a SpecFile, &'a Document)>,
}

/// The classes of one namespace in the order of their tables, each with its functions in slot order.
pub fn classes<'a>(namespace: &str, files: &'a [SpecFile]) -> Vec<(&'a str, Vec<&'a Document>)> {
    let mut classes = IndexMap::<_, Class>::new();
    for file in files.iter().filter(|file| *file.namespace == namespace) {
        for document in file.documents.iter().filter(|it| it.class.is_some() || it.kind == Kind::Function) {
            let class = classes.entry(document.class_in(namespace)).or_default();
            match document.kind {
                Kind::Class => class.order = file_order(file),
                Kind::Function if !document.loader_only => class.functions.push((file, document)),
                _ => {}
            }
        }
    }
    classes.sort_by(|_, a, _, b| a.order.cmp(&b.order));
    let in_slot_order = |(name, Class { mut functions, .. }): (&'a str, Class<'a>)| {
        functions.sort_by_key(|(file, it)| {
            (version(it), it.ordinal.unwrap_or(DEFAULT_FUNCTION_ORDINAL), file_order(file))
        });
        (name, functions.into_iter().map(|(_, function)| function).collect())
    };
    classes.into_iter().map(in_slot_order).collect()
}

pub fn table_name(class: &str) -> &str {
    if class.is_empty() { "Global" } else { class }
}

/// A class has one table for its experimental functions and one for the others. Only the main section has any.
pub fn tables(prefix: &str, files: &[SpecFile]) -> Vec<(String, Vec<String>)> {
    let mut tables = IndexMap::<_, Vec<_>>::new();
    for (class, functions) in classes(prefix, files) {
        let names = functions.iter().map(|function| function.name.value.clone());
        let (experimental, stable): (Vec<_>, Vec<_>) = names.partition(|name| name.ends_with("Exp"));
        tables.entry(table_name(class).to_owned()).or_default().extend(stable);
        tables.entry(format!("{}Exp", table_name(class))).or_default().extend(experimental);
    }
    tables.into_iter().filter(|(_, slots)| !slots.is_empty()).collect()
}
