//! Takes out the documents that a C compiler would not see, or would see twice.

use super::SpecFile;
use super::document::{Document, Kind};
use super::expression::CExpr;
use crate::diagnostic::Diagnostics;
use crate::source::Span;
use std::collections::HashMap;

/// What the compilers of the platform that we test define.
const PREDEFINED: [&str; 3] = ["__GNUC__", "__linux__", "__x86_64__"];

pub fn sift(files: &mut [SpecFile], diagnostics: &mut Diagnostics) {
    let documents = files.iter().flat_map(|file| &file.documents);
    let plain_macros = documents.filter(|it| it.kind == Kind::Macro && it.condition.is_none());
    let macros: HashMap<_, _> = plain_macros
        .filter_map(|it| {
            Some((it.name.value.clone(), CExpr::parse(it.value.as_ref()?)?.evaluate(&|_| None)?))
        })
        .chain(PREDEFINED.map(|name| (name.to_owned(), 1)))
        .collect();
    let mut defined = HashMap::new();
    for file in files {
        file.documents
            .retain(|it| is_seen(it, &macros, diagnostics) && is_new(it, &mut defined, diagnostics));
    }
}

/// Only a macro can keep its condition, since every other item is in the Rust too.
fn is_seen(document: &Document, macros: &HashMap<String, i64>, diagnostics: &mut Diagnostics) -> bool {
    let Some(condition) = document.condition.as_ref().filter(|_| document.kind != Kind::Macro) else {
        return true;
    };
    let is_seen = CExpr::parse(condition).is_some_and(|condition| holds(&condition, macros));
    if !is_seen && document.kind.is_in_c() {
        let message = format!("`{}` is left out, as its condition does not hold on Linux", *document.name);
        diagnostics.warning("false-condition", condition.span, message);
    }
    is_seen
}

fn holds(condition: &CExpr, macros: &HashMap<String, i64>) -> bool {
    match condition {
        CExpr::Unary("!", operand) => !holds(operand, macros),
        CExpr::Binary(left, "&&", right) => holds(left, macros) && holds(right, macros),
        CExpr::Binary(left, "||", right) => holds(left, macros) || holds(right, macros),
        CExpr::Call("defined", name) => matches!(name[..], [CExpr::Name(name)] if macros.contains_key(name)),
        _ => condition.evaluate(&|name| macros.get(name).copied()).is_some_and(|value| value != 0),
    }
}

/// Upstream guards each macro with `#ifndef`, and C11 lets a typedef be repeated.
fn is_new(
    document: &Document,
    defined: &mut HashMap<String, (Option<String>, Span)>,
    diagnostics: &mut Diagnostics,
) -> bool {
    if !matches!(document.kind, Kind::Macro | Kind::Handle | Kind::Typedef) || document.condition.is_some() {
        return true;
    }
    let (name, value) = (&document.name, document.value.as_ref().map(|value| value.value.clone()));
    let (first_value, first) = defined.entry(name.value.clone()).or_insert((value.clone(), name.span));
    let is_repeat = *first != name.span && (document.kind == Kind::Macro || *first_value == value);
    if is_repeat {
        diagnostics
            .warning(
                "duplicate-name",
                name.span,
                format!("`{}` is defined twice, and the first counts", **name),
            )
            .related(*first, "first defined here");
    }
    !is_repeat
}
