//! Enums and flags.

use super::annotation::leading_brackets;
use super::api::result_enum;
use super::catalog::{Catalog, enumerator_c_name, is_flags};
use super::declarator::Declarator;
use super::document::{Document, Item};
use super::expression::CExpr;
use super::{Lowering, SpecFile};
use crate::diagnostic::Diagnostics;
use crate::read::syntax::{Enum, Enumerator, List, Role, Text};
use crate::source::Spanned;
use std::collections::HashMap;

/// Gives each enumerator its C name. Before 1.0 Level Zero wrote that whole, as its results show.
pub fn name_in_c(prefix: &str, files: &mut [SpecFile]) {
    let success = enumerator_c_name(&result_enum(prefix), "SUCCESS");
    let documents = files.iter().flat_map(|file| &file.documents);
    let are_whole = documents.flat_map(|document| &document.enumerators).any(|item| *item.name == success);
    for Document { name, enumerators, .. } in files.iter_mut().flat_map(|file| &mut file.documents) {
        let stem = enumerator_c_name(name, "");
        for item in enumerators {
            item.c_name = if are_whole { item.name.value.clone() } else { format!("{stem}{}", *item.name) };
            let short = item.c_name.strip_prefix(&stem).or(item.c_name.split_once('_').map(|(_, rest)| rest));
            item.name.value = short.unwrap_or(&item.c_name).to_owned();
        }
    }
}

/// The enumerators that have a value, each with it. One that is left out follows the one before it.
pub fn values<'a>(
    document: &'a Document,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Vec<(&'a Item, i64)> {
    let mut values = Vec::new();
    let mut earlier = HashMap::new();
    for item in &document.enumerators {
        let named = |name: &str| {
            let constant = || catalog.number(name);
            let short = catalog.enumerators.get(name).map_or(name, |(_, short)| short);
            earlier.get(short).copied().or_else(constant)
        };
        let value = match (&item.value, values.last()) {
            (Some(written), _) => CExpr::parse(written).and_then(|value| value.evaluate(&named)),
            (None, None) => Some(is_flags(&document.name).into()),
            (None, Some((_, previous))) if is_flags(&document.name) => {
                i64::checked_mul(*previous, 2).map(|it| it.max(1))
            }
            (None, Some((_, previous))) => i64::checked_add(*previous, 1),
        };
        match value {
            Some(value) => {
                earlier.insert(item.name.as_str(), value);
                values.push((item, value));
            }
            None => {
                let span = item.value.as_ref().unwrap_or(&item.name).span;
                diagnostics.error(
                    "bad-value",
                    span,
                    format!("the value of `{}` is not a number of 32 bits", *item.name),
                );
            }
        }
    }
    values.retain(|(item, _)| !item.is_draft);
    values
}

/// The enumerators that share each value of each enum, with its extensions; the enum's own come first.
pub struct Namesakes<'a>(HashMap<(&'a str, i64), Vec<&'a Item>>);

impl<'a> Namesakes<'a> {
    pub fn new(files: &'a [SpecFile], catalog: &Catalog) -> Self {
        let mut documents: Vec<_> = files.iter().flat_map(|file| &file.documents).collect();
        documents.sort_by_key(|document| document.extend);
        let mut namesakes = HashMap::<_, Vec<_>>::new();
        for document in documents {
            // Faults in the values are reported when the enum itself is lowered.
            for (item, value) in values(document, catalog, &mut Diagnostics::default()) {
                namesakes.entry((document.name.as_str(), value)).or_default().push(item);
            }
        }
        Self(namesakes)
    }

    pub fn of<'s>(&'s self, enumeration: &'s Document, value: i64) -> &'s [&'s Item] {
        self.0.get(&(enumeration.name.as_str(), value)).map_or(&[], Vec::as_slice)
    }
}

impl Lowering<'_> {
    pub(super) fn enumeration(&mut self, document: &Document) -> Enum {
        let mut lowered = Enum { extend: document.extend, ..Enum::default() };
        if !document.extend {
            (lowered.doc, lowered.deprecated) = (self.description(document), self.deprecation(document));
        }
        for (item, value) in values(document, self.catalog, self.diagnostics) {
            if self.tags.is_derived(&item.c_name) {
                continue;
            }
            let mut enumerator = self.enumerator(document, item);
            let span = item.value.as_ref().unwrap_or(&item.name).span;
            let first =
                self.namesakes.of(document, value).first().filter(|first| first.c_name != item.c_name);
            if let Some(first) = first {
                self.report_coincidence(document, item, first, value);
                enumerator.of = List(vec![first.name.clone()]);
            } else if is_flags(&document.name) && value.count_ones() == 1 {
                enumerator.bit = Some(Spanned::new(value.trailing_zeros().into(), span));
            } else {
                enumerator.value = Some(Spanned::new(value.into(), span));
            }
            lowered.values.0.push((item.name.clone(), enumerator));
        }
        if document.name.ends_with("version_t") && !document.extend {
            self.add_current_version(&mut lowered);
        }
        lowered
    }

    /// A shared value is meant if it is written as the other's name, if it is the latest of some versions, or if
    /// one of the two is on its way out.
    fn report_coincidence(&mut self, document: &Document, item: &Item, first: &Item, value: i64) {
        let is_number = item.value.as_ref().is_none_or(|written| self.catalog.number(written).is_some());
        let is_replaced = |it: &&Item| it.description.to_lowercase().contains("deprecated");
        if !is_number || *item.name == "CURRENT" || [item, first].iter().any(is_replaced) {
            return;
        }
        let (what, number) = match is_flags(&document.name) && value.count_ones() == 1 {
            true => ("bit", value.trailing_zeros().into()),
            false => ("value", value),
        };
        let message = format!("`{}` has the {what} {number}, which `{}` has too", *item.name, *first.name);
        self.diagnostics
            .warning("duplicate-value", item.name.span, message)
            .related(first.name.span, "first given here")
            .help(format!(
                "give it a free {what}, or write `{}` as its value if it is another name for that",
                first.c_name
            ));
    }

    /// The header is the same without it, so a type that cannot be told is only a slip.
    fn answer(&mut self, item: &Item, written: Option<&str>) -> Option<Declarator> {
        let is_known = |ty: &Declarator| {
            ty.primitive().is_some()
                || self.catalog.kind_of(&ty.base).is_some()
                || ty.base == "void" && !ty.pointers.is_empty()
        };
        let answer = written.and_then(Declarator::parse).filter(is_known);
        if answer.is_none() {
            let message = match written {
                Some(ty) => format!("the query `{}` answers with `{ty}`, which is not a type", *item.name),
                None => format!("the query `{}` does not say the type of its answer", *item.name),
            };
            self.diagnostics.warning("untyped-query", item.description.span, message);
        }
        answer
    }

    fn enumerator(&mut self, document: &Document, item: &Item) -> Enumerator {
        let at = |text: &str| Spanned::new(text.to_owned(), item.description.span);
        let (brackets, prose) = leading_brackets(&item.description);
        let defined = self.catalog.types.get(document.name.as_str());
        let is_query = document.typed || defined.is_some_and(|entry| entry.document.typed);
        let is_marker = |bracket: &&&str| matches!(**bracket, "optional-query" | "deprecated-value");
        let written = brackets.iter().find(|bracket| !is_marker(bracket)).copied();
        let answer = is_query.then(|| self.answer(item, written)).flatten();
        let is_count = answer.is_some() && item.name.value == "REFERENCE_COUNT";
        Enumerator {
            doc: self.prose(at(prose)),
            r#type: answer.map(|ty| at(&self.catalog.spell(&ty, "address", self.namespace))),
            optional: brackets.contains(&"optional-query"),
            role: is_count.then(|| Spanned::new(Role::ReferenceCount, item.name.span)),
            c_name: (item.c_name != enumerator_c_name(&document.name, &item.name)).then(|| at(&item.c_name)),
            deprecated: self.deprecation_in(&item.description),
            ..Enumerator::default()
        }
    }

    /// Upstream's generator ends each enum of versions with `CURRENT`.
    fn add_current_version(&self, versions: &mut Enum) {
        let values = &mut versions.values.0;
        let Some((last, enumerator)) =
            values.last().filter(|_| values.iter().all(|(name, _)| **name != "CURRENT"))
        else {
            return;
        };
        let at = |text: &str| Spanned::new(text.to_owned(), last.span);
        let of = List(vec![enumerator.of.0.first().unwrap_or(last).clone()]);
        values.push((
            at("CURRENT"),
            Enumerator { of, doc: self.prose(at("The latest version.")), ..Enumerator::default() },
        ));
    }

    pub(super) fn enumerator_reference(&self, c_name: &Text) -> Text {
        let short = self.catalog.enumerators.get(c_name.as_str()).map_or(c_name.as_str(), |(_, short)| short);
        Spanned::new(short.to_owned(), c_name.span)
    }
}
