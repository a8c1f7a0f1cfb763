//! The files of a new spec.

use super::convert::{Converted, Item, data, spanned, text};
use super::naming::Naming;
use super::{topics, words};
use crate::emit::File;
use crate::import::spec_file;
use crate::model::{Conventions, Pattern};
use crate::read::c_header::{Header, Value as CValue};
use crate::read::native::FORMAT;
use crate::read::syntax::{self, List};
use crate::yaml_text::Style;
use serde_yaml::{Mapping, Value};
use std::collections::BTreeMap;

/// In the order in which a topic has them.
const SECTIONS: [&str; 11] = [
    "macros",
    "constants",
    "aliases",
    "handles",
    "enums",
    "flags",
    "structs",
    "unions",
    "callbacks",
    "variables",
    "functions",
];

/// What `api.yml` says that no declaration does.
pub struct Identity<'a> {
    pub name: &'a str,
    pub library: &'a str,
}

pub fn files(converted: &Converted, header: &Header, naming: &Naming, identity: &Identity) -> Vec<File> {
    let result_enum = converted.results.as_ref().map(|(name, _)| name.as_str());
    let mut by_topic: BTreeMap<String, Vec<&Item>> = BTreeMap::new();
    for (item, topic) in converted.items.iter().zip(topics::assign(&converted.items, header, result_enum)) {
        by_topic.entry(topic).or_default().push(item);
    }
    let mut files = vec![spec_file("api", &data(&api_file(converted, header, naming, identity)), &style)];
    for (name, mut items) in by_topic {
        items.sort_by_key(|item| {
            (SECTIONS.iter().position(|it| *it == item.section), item.place.is_none(), item.place)
        });
        let mut topic = Mapping::new();
        for item in items {
            let section = topic.entry(item.section.into()).or_insert_with(|| Mapping::new().into());
            section[&item.name] = item.body.clone();
        }
        files.push(spec_file(&name, &Value::Mapping(topic), &style));
    }
    files
}

fn api_file(converted: &Converted, header: &Header, naming: &Naming, identity: &Identity) -> syntax::ApiFile {
    let (own, usual) = (&naming.conventions, Conventions::usual(true));
    let has = |section: &str| converted.items.iter().any(|item| item.section == section);
    let stated = |own: &Pattern, usual: &Pattern| (own != usual).then(|| text(own.as_str()));
    let conventions = syntax::Conventions {
        function: stated(&own.function, &usual.function),
        r#type: stated(&own.ty, &usual.ty),
        handle: stated(&own.handle, &usual.handle),
        constant: stated(&own.constant, &usual.constant),
        enumerator: own.enumerator.as_ref().and_then(|own| stated(own, &Pattern::usual_enumerator())),
        variable: stated(&own.variable, &usual.variable).filter(|_| has("variables")),
        numbering: None,
    };
    let results = converted.results.as_ref().map(|(name, success)| syntax::Results {
        r#enum: Some(text(name)),
        success: List(vec![text(success)]),
        ..Default::default()
    });
    syntax::ApiFile {
        format: spanned(FORMAT),
        name: Some(text(identity.name)),
        prefix: Some(text(&naming.prefix)),
        version: Some(text(version(header).unwrap_or_else(|| "1.0".to_owned()))),
        library: Some(text(identity.library)),
        conventions: Some(conventions),
        results,
        ..Default::default()
    }
}

/// `MAJOR.MINOR`, if the header states it in one of the usual ways.
fn version(header: &Header) -> Option<String> {
    let own = || header.constants.iter().filter(|(_, constant)| header.is_own(&constant.origin));
    let part = |word: &str| {
        let is_it = |name: &str| {
            name.contains("VER") && name.contains(word) && !words::has(name, &["bits", "mask", "shift"])
        };
        own().find_map(|(name, it)| {
            if let CValue::Integer(number @ 0..=9999) = it.value {
                is_it(name).then_some(number)
            } else {
                None
            }
        })
    };
    if let (Some(major), Some(minor)) = (part("MAJOR"), part("MINOR")) {
        return Some(format!("{major}.{minor}"));
    }
    own().filter(|(name, _)| name.contains("VERSION")).find_map(|(_, constant)| {
        let CValue::Text(bytes) = &constant.value else { return None };
        let mut numbers = str::from_utf8(bytes).ok()?.split('.').map(str::parse::<u16>);
        Some(format!("{}.{}", numbers.next()?.ok()?, numbers.next()?.ok()?))
    })
}

/// Each member has a line of its own, where its facts can be filled in.
pub fn style(path: &[&str]) -> Style {
    match path {
        ["format" | "name" | "prefix" | "version" | "library"] => Style::Line,
        [_] | ["enums" | "flags" | "structs" | "unions" | "callbacks" | "functions", _] => Style::Paragraph,
        [_, _, "values" | "fields" | "params"] => Style::Block,
        [_, _, "returns"] | [_, _, "values" | "fields" | "params", _] => Style::Line,
        _ => Style::Fit,
    }
}
