//! The dialect of Unified Runtime's and Level Zero's own specs, lowered to our syntax.
//!
//! `reader` reads the files, `catalog` indexes what they define, and `Lowering` turns each file into a topic.
//! A slip that leaves the output correct is reported as a warning and mended here, so that what `import`
//! writes is valid in our own, stricter, dialect.

mod annotation;
mod api;
mod callbacks;
mod catalog;
mod condition;
mod config;
mod declarator;
mod document;
mod enumeration;
mod expression;
mod function;
mod lints;
mod member;
mod numbering;
mod preset;
mod reader;
mod registry;
mod sift;
mod structure;
mod topic;

use super::syntax::{ApiFile, Assigned, Map, Spec, Text};
use super::{files, native, yaml};
use crate::diagnostic::{Diagnostics, Severity};
use crate::source::{Sources, Span, Spanned};
use catalog::Catalog;
use config::Section;
use document::Document;
use rayon::prelude::*;
use reader::Reader;
use registry::Registries;
use std::collections::HashSet;
use std::path::Path;

const CONFIG: &str = "config.ini";

/// What becomes of upstream's descriptions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Prose {
    Keep,
    Drop,
}

struct SpecFile {
    /// The name of its topic.
    name: Text,
    namespace: Text,
    documents: Vec<Document>,
}

/// What turning one file into a topic needs.
struct Lowering<'a> {
    api: &'a ApiFile,
    catalog: &'a Catalog<'a>,
    namesakes: &'a enumeration::Namesakes<'a>,
    tags: &'a structure::Tags,
    result_enum: &'a str,
    universal_results: &'a HashSet<String>,
    namespace: &'a str,
    prose: Prose,
    diagnostics: &'a mut Diagnostics,
}

pub fn is_spec(folder: &Path) -> bool {
    folder.join(CONFIG).exists()
}

/// The spec in `folder`. The first section of its `config.ini` gives the API's prefix.
pub fn read(
    folder: &Path,
    prose: Prose,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Option<Spec> {
    let config = files::load(&folder.join(CONFIG), sources, diagnostics)?;
    let sections = config::parse(&sources[config].text, config, diagnostics);
    let mut files = Vec::new();
    for (index, section) in sections.iter().enumerate() {
        files.extend(read_section(folder, section, index == 0, sources, diagnostics)?);
    }
    if files.is_empty() && !diagnostics.has_errors() {
        let message = "no section of this file has a folder of YAML files beside it";
        diagnostics.error("not-a-spec", Span::new(config, 0..0), message);
    }
    if diagnostics.has_errors() {
        return None;
    }
    Some(lower(&sections.first()?.namespace, files, prose, diagnostics))
}

/// A section that has no folder has no files. Topics of all but the main one are named after it too.
fn read_section(
    folder: &Path,
    section: &Section,
    is_main: bool,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<SpecFile>> {
    if !section.name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c)) {
        diagnostics.error(
            "bad-config",
            section.name.span,
            "a section's name must be that of a folder beside this file",
        );
        return None;
    }
    let folder = folder.join(section.name.as_str());
    if !folder.is_dir() {
        return Some(Vec::new());
    }
    let loaded = native::load_folder(&folder, sources, diagnostics)?;
    // Every name of the section has it, and would be at fault too.
    let namespace = &section.namespace;
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    let is_valid = namespace.starts_with(|c: char| c.is_ascii_lowercase()) && namespace.chars().all(is_plain);
    if !is_valid && !loaded.is_empty() {
        diagnostics
            .error("bad-config", namespace.span, format!("`{}` cannot be a namespace", **namespace))
            .help("it starts with a small letter, and has only those, digits and `_`");
        return None;
    }
    let read = loaded.into_par_iter().map(|(mut name, file)| {
        let mut found = Diagnostics::default();
        let nodes = yaml::parse(sources, file, &mut found).unwrap_or_default();
        // Upstream's YAML library keeps the last of two equal keys, as ours does.
        for repeated in found.0.iter_mut().filter(|it| it.code == "duplicate-key") {
            repeated.severity = Severity::Warning;
        }
        let mut reader = Reader { section, diagnostics: &mut found };
        let documents = nodes.iter().filter_map(|node| reader.document(node)).collect();
        if !is_main || name.value == "api" {
            name.value = format!("{}/{}", *section.name, *name);
        }
        (SpecFile { name, namespace: section.namespace.clone(), documents }, found)
    });
    let (files, found): (Vec<_>, Vec<_>) = read.unzip();
    diagnostics.0.extend(found.into_iter().flat_map(|found| found.0));
    Some(files)
}

fn lower(prefix: &Text, mut files: Vec<SpecFile>, prose: Prose, diagnostics: &mut Diagnostics) -> Spec {
    enumeration::name_in_c(prefix, &mut files);
    sift::sift(&mut files, diagnostics);
    lints::check(&files, diagnostics);
    files.extend(callbacks::implied(prefix, &files));
    let registries = Registries::take(&mut files);
    files.retain(|file| file.documents.iter().any(|document| document.kind.is_in_c()));
    let catalog = &Catalog::new(&files);
    let ids = registries.entries(&files, catalog, diagnostics);
    let digits = registry::digits(&ids);
    registries.report_missing(&ids, &files, digits, diagnostics);
    let api =
        ApiFile { digits: Some(Spanned::new(digits, prefix.span)), ..api::api_file(prefix, &files, catalog) };
    let namesakes = &enumeration::Namesakes::new(&files, catalog);
    let tags = &structure::Tags::new(&files, catalog, namesakes);
    let (result_enum, universal_results) =
        (&api::result_enum(prefix), &api::universal_results(prefix, catalog));
    let mut topics = Map::default();
    for file in &files {
        let namespace = &file.namespace;
        let mut lowering = Lowering {
            api: &api,
            catalog,
            namesakes,
            tags,
            result_enum,
            universal_results,
            namespace,
            prose,
            diagnostics,
        };
        let mut topic = lowering.topic(file);
        topic.namespace = (**namespace != **prefix).then(|| namespace.clone());
        registry::add_irregular_names(&ids, file, digits, &mut topic);
        topics.0.push((file.name.clone(), topic));
    }
    topics.0.sort_by(|(a, _), (b, _)| a.value.cmp(b));
    let mut assigned = Assigned { tables: Some(numbering::tables(prefix, &files)), ..Assigned::default() };
    registry::assign_ids(&ids, &mut assigned);
    Spec { api, topics, assigned, lenient: true }
}
