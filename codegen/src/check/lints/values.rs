//! Enumerators, tags and results that have another value than their author had in mind.

use super::written::Written;
use crate::diagnostic::Diagnostics;
use crate::model::{Api, EnumeratorId};
use crate::read::decode::wide_integer;
use crate::read::syntax::{Enum, Enumerator, Text};
use crate::source::Span;
use std::collections::HashMap;

pub fn check(written: &Written, diagnostics: &mut Diagnostics) {
    for topic in written.topics() {
        for (name, syntax) in &topic.enums.0 {
            check_section(name, syntax, diagnostics);
            syntax
                .values
                .0
                .iter()
                .for_each(|(name, value)| check_shorthand(name, value, "value", diagnostics));
        }
        for (name, flag) in topic.flags.0.iter().flat_map(|(_, syntax)| &syntax.values.0) {
            check_shorthand(name, flag, "bit", diagnostics);
            if written.api.library.is_none() {
                check_bits(name, flag, diagnostics);
            }
        }
    }
    check_tags(written.api, diagnostics);
    check_failures(written.api, diagnostics);
}

fn is_numbered(value: &Enumerator) -> bool {
    value.value.is_some() || value.bit.is_some() || !value.of.0.is_empty()
}

/// `RED: 1` is short for `RED: { doc: "1" }`.
fn check_shorthand(name: &Text, value: &Enumerator, key: &str, diagnostics: &mut Diagnostics) {
    let Some(doc) = value.doc.as_ref().filter(|doc| wide_integer(doc).is_some()) else { return };
    if !is_numbered(value) {
        let message = format!("`{}` is the description of `{}`, and not its number", **doc, **name);
        diagnostics
            .warning("not-a-sentence", doc.span, message)
            .help(format!("write `{{ {key}: {} }}`", **doc));
    }
}

/// The numbers that an enum is given are not bits.
fn check_section(name: &Text, syntax: &Enum, diagnostics: &mut Diagnostics) {
    let has_open_number = syntax.values.0.iter().any(|(_, value)| !is_numbered(value));
    if name.ends_with("_flags") && has_open_number && !syntax.extend {
        diagnostics
            .warning("shared-bits", name.span, format!("`{}` is an enum, so its values are not bits", **name))
            .help("move it to `flags`, or give each value its number");
    }
}

/// `value: 3` is not the flag after `value: 2`.
fn check_bits(name: &Text, flag: &Enumerator, diagnostics: &mut Diagnostics) {
    if let Some(value) = flag.value.as_ref().filter(|value| value.count_ones() > 1) {
        diagnostics
            .warning("shared-bits", value.span, format!("`{}` has {} bits set", **name, value.count_ones()))
            .help("give a flag of its own a `bit`, and write one that combines others with `of`");
    }
}

fn check_tags(api: &Api, diagnostics: &mut Diagnostics) {
    let mut owners = HashMap::new();
    for definition in &api.types {
        let Some(tag) = definition.as_struct().and_then(|structure| structure.tag) else { continue };
        let item = &definition.item;
        let first = *owners.entry((tag.enumeration, api[tag].value)).or_insert(item);
        if first.span != item.span {
            let message =
                format!("`{}` has the tag of `{}`, so a chain cannot tell them apart", item.name, first.name);
            diagnostics
                .warning("shared-tag", item.span, message)
                .related(first.span, "first given here")
                .help("write `tag: auto`");
        }
    }
}

/// A call that is refused must not seem to have worked.
fn check_failures(api: &Api, diagnostics: &mut Diagnostics) {
    let mut check = |result: EnumeratorId, key: &str, span: Span| {
        if api[result].value == api[api.results.success].value {
            diagnostics
                .warning(
                    "silent-failure",
                    span,
                    format!("`{key}` makes a call that is refused report success"),
                )
                .help("name a result that is an error");
        }
    };
    for definition in &api.types {
        if let Some(handle) = definition.as_handle() {
            check(handle.invalid, "invalid", definition.item.span);
        }
    }
    for member in crate::check::member_lists(api).flat_map(|members| members.list) {
        if let Some(result) = member.on_null {
            check(result, "on_null", member.span);
        }
    }
}
