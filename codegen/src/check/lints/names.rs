//! Names that give another in C than their author had in mind.

use super::written::{Item, Kind, Written};
use crate::diagnostic::Diagnostics;
use crate::model::names::{self, without_start};
use crate::model::{Api, Function};
use crate::source::Span;
use std::collections::HashMap;

pub fn check(written: &Written, diagnostics: &mut Diagnostics) {
    let api = written.api;
    // A function's id is placed where the function is, and comes later.
    let mut c_names: HashMap<Span, &str> = HashMap::new();
    for item in crate::check::items(api) {
        c_names.entry(item.span).or_insert(&item.c_name);
    }
    for item in written.items.iter().filter(|item| item.c_name.is_none() && item.kind != Kind::Group) {
        let Some(c_name) = c_names.get(&item.name.span) else { continue };
        let message = format!("`{}` is `{c_name}` in C", **item.name);
        let bare = without_added_parts(api, item);
        let cased = in_its_case(item.kind, bare);
        if bare != item.name.as_str() {
            let mut help = format!("write `{cased}`: the rest of the name in C is added to it");
            if item.kind != Kind::Function {
                help += &format!("; if it is as meant, say so with `c_name: {c_name}`");
            }
            diagnostics.warning("doubled-name", item.name.span, message).help(help);
        } else if cased != bare {
            diagnostics.warning("wrong-case", item.name.span, message).help(format!("write `{cased}`"));
        }
    }
    for (syntax, function) in &written.functions {
        let name = &function.item.name;
        let is_reported =
            name.starts_with(char::is_lowercase) || without_prefix(api, &api.prefix, name) != name;
        if syntax.class.is_none() && !is_reported {
            check_class(api, function, diagnostics);
            check_repeated_class(function, diagnostics);
        }
    }
}

/// The name without what C adds to it anyway: the prefix, a type's suffix, an enumerator's enum.
fn without_added_parts<'a>(api: &Api, item: &Item<'a>) -> &'a str {
    let name = without_prefix(api, item.namespace, item.name);
    let without = |name: &'a str, suffix: &str| name.strip_suffix(suffix).unwrap_or(name);
    match item.kind {
        Kind::Type => without(name, "_t"),
        Kind::Handle => without(without(name, "_t"), "_handle"),
        Kind::Enumerator(owner) => {
            let owner = owner.rsplit('.').next().unwrap_or(owner);
            let stems = [owner.to_owned(), owner.replace("flags", "flag")];
            stems.iter().find_map(|stem| without_start(name, stem)).unwrap_or(name)
        }
        _ => name,
    }
}

fn without_prefix<'a>(api: &Api, namespace: &str, name: &'a str) -> &'a str {
    // An API with the prefix `store` may well have a class `Store`, and a type `store_flags`.
    let is_also_a_word = |prefix: &str| api.classes.iter().any(|class| class.eq_ignore_ascii_case(prefix));
    let mut prefixes = [namespace, &api.prefix].into_iter().filter(|prefix| !is_also_a_word(prefix));
    prefixes.find_map(|prefix| without_start(name, prefix)).unwrap_or(name)
}

/// `name`, unless it is plainly not in the case that its kind has.
fn in_its_case(kind: Kind, name: &str) -> String {
    // Small letters beside digits are part of a size, as in `BLOCK_4x4`.
    let has_small_word =
        name.split('_').any(|word| word.contains(char::is_lowercase) && !word.contains(char::is_numeric));
    let has_small_word_after_underscore =
        name.split('_').skip(1).any(|word| word.starts_with(char::is_lowercase));
    match kind {
        Kind::Constant | Kind::Enumerator(_) if has_small_word => names::shouting(name),
        Kind::Type | Kind::Handle if name.contains(char::is_uppercase) => names::snake(name),
        Kind::Function if name.starts_with(char::is_lowercase) || has_small_word_after_underscore => {
            let capitalised = |word: &str| word[..1].to_ascii_uppercase() + &word[1..];
            names::words(name).into_iter().map(capitalised).collect()
        }
        _ => name.to_owned(),
    }
}

/// A function whose class is misspelt gets a shorter one or none, and so another table and another trait.
fn check_class(api: &Api, function: &Function, diagnostics: &mut Diagnostics) {
    let name = &function.item.name;
    let Some(help) = misspelt_class(api, function)
        .or_else(|| unlisted_class(api, function))
        .or_else(|| class_of_subject(api, function))
    else {
        return;
    };
    let message = match function.class.as_str() {
        "" => format!("`{name}` starts with none of the classes"),
        class => format!("`{name}` is in the class `{class}`"),
    };
    let help = format!("{help}; if it is as meant, say so with `class: \"{}\"`", function.class);
    diagnostics.warning("unknown-class", function.item.span, message).help(help);
}

fn check_repeated_class(function: &Function, diagnostics: &mut Diagnostics) {
    let Function { item, class, .. } = function;
    if !class.is_empty() && without_start(function.name_in_class(), class).is_some() {
        let help =
            format!("write `{}`; if it is as meant, say so with `class: {class}`", function.name_in_class());
        diagnostics
            .warning("doubled-name", item.span, format!("`{}` has its class twice", item.name))
            .help(help);
    }
}

fn misspelt_class(api: &Api, function: &Function) -> Option<String> {
    let name = &function.item.name;
    let subject = subject(api, function);
    let mut end = 0;
    for word in names::words(name) {
        end += name[end..].find(word)? + word.len();
        let (start, rest) = name.split_at(end);
        if end <= function.class.len() {
            continue;
        }
        for class in api.classes.iter().filter(|class| class.len() > function.class.len()) {
            // A function that is given a `queue` first is surely meant by `Que`, which is far from `Queue`.
            let is_for_it =
                function.class.is_empty() && subject.as_ref() == Some(&class.to_ascii_lowercase());
            let is_shortened = start.len() > 2 && class.starts_with(start);
            let is_run_together = start.starts_with(class.as_str()) && word.len() == start.len();
            if is_run_together && is_for_it && !names::is_slip_for(start, class) {
                return Some(format!("write `{class}{}{rest}`", names::pascal(&start[class.len()..])));
            }
            if is_misspelling(start, class, &function.class) || is_for_it && is_shortened {
                return Some(format!("write `{class}{rest}`"));
            }
        }
    }
    None
}

/// Where both start with the class that was `found`, only what follows it can be the slip.
fn is_misspelling(start: &str, class: &str, found: &str) -> bool {
    // A short class is near to many words, so it is only offered to a function that would have none.
    if found.is_empty() && class.len() == 3 {
        return start.len() >= 3 && strsim::osa_distance(&start.to_lowercase(), &class.to_lowercase()) <= 1;
    }
    match class.strip_prefix(found) {
        Some(rest) => names::is_slip_for(&start[found.len()..], rest),
        None => names::is_slip_for(start, class),
    }
}

fn unlisted_class(api: &Api, function: &Function) -> Option<String> {
    if !function.class.is_empty() || api.classes.is_empty() {
        return None;
    }
    let name = &function.item.name;
    let rest = without_start(name, &subject(api, function)?)?;
    let class = name[..name.len() - rest.len()].trim_end_matches('_');
    Some(format!("add `{class}` to `classes` in `api.yml`"))
}

/// However far its name is from a class, one that acts on a `queue` should hardly have none if `Queue` is one.
fn class_of_subject(api: &Api, function: &Function) -> Option<String> {
    let first = function.params.first().filter(|param| !param.is_indirect() && function.class.is_empty())?;
    let kind = api[api.handle_kind(&first.ty)?].item.name.replace('_', "");
    let class = api.classes.iter().find(|class| class.eq_ignore_ascii_case(&kind))?;
    Some(format!("start it with a class, such as `{class}`"))
}

/// The kind of handle, without underscores, that the function is named after, or else its first.
fn subject(api: &Api, function: &Function) -> Option<String> {
    let kinds = function.params.iter().filter_map(|param| api.handle_kind(&param.ty));
    let kinds: Vec<_> = kinds.map(|kind| api[kind].item.name.replace('_', "")).collect();
    let named = kinds.iter().find(|kind| without_start(&function.item.name, kind).is_some());
    named.or(kinds.first()).cloned()
}
