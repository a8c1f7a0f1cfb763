//! Our own dialect: `api.yml` and one file a topic.

use super::decode::Decode;
use super::syntax::{ApiFile, Map, Spec, Text, Topic};
use super::{files, yaml};
use crate::diagnostic::Diagnostics;
use crate::source::{FileId, Sources, Span};
use rayon::prelude::*;
use std::io;
use std::path::{Path, PathBuf};

/// The newest version of the spec language that this release reads.
pub const FORMAT: i64 = 1;
/// The most bytes that a spec's files may have together.
pub const MAX_SPEC_BYTES: usize = 64 << 20;

/// The spec in `folder`. A topic that is not YAML is reported and left out; without `api.yml` there is no spec.
pub fn read(folder: &Path, sources: &mut Sources, diagnostics: &mut Diagnostics) -> Option<Spec> {
    let files = load(folder, sources, diagnostics)?;
    let (api, topics): (Vec<_>, Vec<_>) = files.into_iter().partition(|(name, _)| name.value == "api");
    let api = decode::<ApiFile>(sources, api.first()?.1, diagnostics).map(Option::unwrap_or_default);
    if let Some(format) =
        api.as_ref().and_then(|api| api.format.as_ref()).filter(|format| format.value > FORMAT)
    {
        // Faults that come from keys of the future would hide this one.
        diagnostics.0.clear();
        let message = format!("this spec has format {}, and this release reads up to {FORMAT}", format.value);
        diagnostics.error("newer-format", format.span, message).help("use a newer Tenon");
        return None;
    }
    let decoded: Vec<_> = topics
        .into_par_iter()
        .map(|(name, file)| {
            let mut found = Diagnostics::default();
            (decode::<Topic>(sources, file, &mut found).flatten().map(|topic| (name, topic)), found)
        })
        .collect();
    let mut topics = Map::default();
    for (topic, found) in decoded {
        topics.0.extend(topic);
        diagnostics.0.extend(found.0);
    }
    Some(Spec { api: api?, topics, ..Spec::default() })
}

fn load(folder: &Path, sources: &mut Sources, diagnostics: &mut Diagnostics) -> Option<Vec<(Text, FileId)>> {
    if !["api.yml", "api.yaml"].iter().any(|name| folder.join(name).exists()) {
        let message = format!("`{}` has neither `api.yml` nor `config.ini`", folder.display());
        diagnostics
            .error("not-a-spec", Span::NOWHERE, message)
            .help("name the folder that holds one of them");
        return None;
    }
    load_folder(folder, sources, diagnostics)
}

/// Each YAML file below `folder` with its name, sorted by name.
pub(super) fn load_folder(
    folder: &Path,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<(Text, FileId)>> {
    let mut loaded: Vec<(Text, FileId)> = Vec::new();
    let mut bytes = 0;
    for (name, path) in list(folder, diagnostics) {
        let Some(file) = files::load(&path, sources, diagnostics) else { continue };
        bytes += sources[file].text.len();
        if bytes > MAX_SPEC_BYTES {
            let message =
                format!("`{}` has more than {} MiB of YAML", folder.display(), MAX_SPEC_BYTES >> 20);
            diagnostics.error("limit", Span::NOWHERE, message);
            return None;
        }
        let name = Text::new(name, Span::new(file, 0..0));
        match loaded.last().filter(|(last, _)| last.value == name.value) {
            Some((first, _)) => {
                diagnostics
                    .error("duplicate-name", name.span, format!("two files are named `{}`", name.value))
                    .related(first.span, "the other one");
            }
            None => loaded.push((name, file)),
        }
    }
    Some(loaded)
}

/// The YAML files below `folder`, each after its path from there without the extension. Hidden files are
/// what editors leave behind.
fn list(folder: &Path, diagnostics: &mut Diagnostics) -> Vec<(String, PathBuf)> {
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let is_yaml = |path: &Path| {
        path.extension().is_some_and(|end| ["yml", "yaml"].iter().any(|yaml| end.eq_ignore_ascii_case(yaml)))
    };
    let mut found = Vec::new();
    for entry in walkdir::WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_visible) {
        match entry {
            Ok(entry) if !entry.file_type().is_dir() && is_yaml(entry.path()) => {
                let name = entry.path().strip_prefix(folder).unwrap_or(entry.path()).with_extension("");
                found.push((name.to_string_lossy().into_owned(), entry.into_path()));
            }
            Ok(_) => {}
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                // An editor's lock is a hidden link to nowhere.
                if !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
                    let cause =
                        error.into_io_error().unwrap_or_else(|| io::Error::other("links lead round to it"));
                    files::unreadable(&path, &cause, diagnostics);
                }
            }
        }
    }
    found.sort();
    found
}

/// `None` if the file is not YAML, and `Some(None)` if it is empty.
fn decode<T: Decode>(sources: &Sources, file: FileId, diagnostics: &mut Diagnostics) -> Option<Option<T>> {
    let documents = yaml::parse(sources, file, diagnostics)?;
    if let Some(second) = documents.get(1) {
        diagnostics
            .error("several-documents", second.span, "a second YAML document starts here")
            .help("remove the `---` above, or move what follows it to a file of its own");
    }
    Some(documents.first().and_then(|document| T::decode(document, diagnostics)))
}
