//! `config.ini`: the sections of a spec, and the tags that stand for their namespaces.

use crate::diagnostic::Diagnostics;
use crate::source::{FileId, Span, Spanned};
use indexmap::IndexMap;
use ini_core::{Item, Parser};

/// `${a:b}` may name a value that names another, this many deep.
const MAX_REFERENCES: usize = 10;

/// A folder of YAML files that share a namespace.
#[derive(Debug)]
pub struct Section {
    pub name: Spanned<String>,
    pub namespace: Spanned<String>,
    /// Each tag without its `$`, and what it stands for; the longest first.
    tags: Vec<(String, String)>,
}

impl Section {
    /// Replaces `$x` and `${x}` with the tag's value, and `$X` with that in upper case.
    pub fn expand(&self, text: &str) -> String {
        let mut parts = text.split('$');
        let mut expanded = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let replaced = self.tags.iter().find_map(|(tag, value)| {
                let braced = || part.strip_prefix('{')?.strip_prefix(tag)?.strip_prefix('}');
                Some([value, part.strip_prefix(tag).or_else(braced)?])
            });
            expanded.extend(replaced.unwrap_or(["$", part]));
        }
        expanded
    }
}

type Values<'a> = IndexMap<&'a str, IndexMap<String, &'a str>>;

pub fn parse(text: &str, file: FileId, diagnostics: &mut Diagnostics) -> Vec<Section> {
    let span_of = |part: &str| {
        let start = (part.as_ptr().addr() - text.as_ptr().addr()) as u32;
        Span { file, start, end: start + part.len() as u32 }
    };
    let mut values = Values::new();
    for item in Parser::new(text).auto_trim(true).comment_char(b'#') {
        match (item, values.last_mut()) {
            (Item::Section(name), _) => _ = values.entry(name).or_default(),
            (Item::Property(key, _), _) if key.is_empty() || key.starts_with([';', '#']) => {}
            (Item::Property(key, Some(value)), Some((_, section))) => {
                if let Some(start) = value.find(" #").or(value.find(" ;")) {
                    diagnostics
                        .warning("bad-config", span_of(&value[start + 1..]), "this is part of the value")
                        .help("put a comment on a line of its own");
                }
                section.insert(key.to_lowercase(), value);
            }
            (Item::Property(line, _) | Item::Error(line), _) => {
                diagnostics.error(
                    "bad-config",
                    span_of(line),
                    "expected `[section]`, or `key=value` below one",
                );
            }
            (Item::SectionEnd | Item::Comment(_) | Item::Blank, _) => {}
        }
    }
    let mut sections = Vec::new();
    for &name in values.keys() {
        match section(&values, name, &span_of) {
            Ok(section) => sections.push(section),
            Err(key) => {
                let message = format!("section `{name}` has no value for `{key}`");
                let fault = diagnostics.error("bad-config", span_of(name), message);
                if key.contains(['"', '\'']) {
                    fault.help("write the list of `tags` without quotes");
                }
            }
        }
    }
    sections
}

/// Fails with the key that has no value.
fn section<'a>(values: &Values<'a>, name: &str, span_of: &dyn Fn(&str) -> Span) -> Result<Section, &'a str> {
    let value = |key| lookup(values, name, key).ok_or(key);
    let namespace = value("namespace")?;
    let mut tags = Vec::new();
    for tag in value("tags")?.split(',').map(str::trim).filter(|tag| !tag.is_empty()) {
        let replacement = value(tag)?.trim_matches(['\'', '"']);
        tags.push((tag.to_owned(), replacement.to_owned()));
        tags.push((tag.to_uppercase(), replacement.to_uppercase()));
    }
    tags.sort_by_key(|(tag, _)| std::cmp::Reverse(tag.len()));
    Ok(Section {
        name: Spanned::new(name.to_owned(), span_of(name)),
        namespace: Spanned::new(namespace.to_owned(), span_of(namespace)),
        tags,
    })
}

/// A key's value, following `${key}` and `${section:key}`.
fn lookup<'a>(values: &Values<'a>, section: &str, key: &str) -> Option<&'a str> {
    let (mut section, mut key) = (section, key);
    for _ in 0..MAX_REFERENCES {
        let value = *values.get(section)?.get(&key.to_lowercase())?;
        let Some(reference) = value.strip_prefix("${").and_then(|rest| rest.strip_suffix('}')) else {
            return Some(value);
        };
        (section, key) = reference.split_once(':').unwrap_or((section, reference));
    }
    None
}
