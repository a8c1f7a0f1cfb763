//! Enums and flags.

use super::Lowering;
use super::annotation::leading_brackets;
use super::catalog::{Catalog, enumerator_c_name, is_flags};
use super::document::{Document, Item};
use super::expression::CExpr;
use crate::diagnostic::Diagnostics;
use crate::read::syntax::{Enum, Enumerator, List, Role, Text};
use crate::source::Spanned;
use std::collections::HashMap;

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
            let constant = || CExpr::parse(catalog.macros.get(name)?.1)?.evaluate(&|_| None);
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
                    format!("the value of `{}` is not a number", *item.name),
                );
            }
        }
    }
    values.retain(|(item, _)| !item.is_draft);
    values
}

impl Lowering<'_> {
    pub(super) fn enumeration(&mut self, document: &Document) -> Enum {
        let mut lowered = Enum { extend: document.extend, ..Enum::default() };
        if !document.extend {
            (lowered.doc, lowered.deprecated) = (self.description(document), self.deprecation(document));
        }
        let mut first_with_value = HashMap::new();
        for (item, value) in values(document, self.catalog, self.diagnostics) {
            if self.tags.is_derived(&enumerator_c_name(&document.name, &item.name)) {
                continue;
            }
            let mut enumerator = self.enumerator(document, item);
            let number = |value| Some(Spanned::new(value, item.value.as_ref().unwrap_or(&item.name).span));
            if let Some(first) = first_with_value.get(&value) {
                enumerator.of = List(vec![Text::clone(first)]);
            } else if is_flags(&document.name) && value.count_ones() == 1 {
                enumerator.bit = number(value.trailing_zeros().into());
            } else {
                enumerator.value = number(value);
            }
            first_with_value.entry(value).or_insert_with(|| item.name.clone());
            lowered.values.0.push((item.name.clone(), enumerator));
        }
        if document.name.ends_with("version_t") && !document.extend {
            self.add_current_version(&mut lowered);
        }
        lowered
    }

    fn enumerator(&mut self, document: &Document, item: &Item) -> Enumerator {
        let at = |text: &str| Spanned::new(text.to_owned(), item.description.span);
        let (brackets, prose) = leading_brackets(&item.description);
        let defined = self.catalog.types.get(document.name.as_str());
        let is_query = document.typed || defined.is_some_and(|entry| entry.document.typed);
        let is_marker = |bracket: &&&str| matches!(**bracket, "optional-query" | "deprecated-value");
        let answer = brackets.iter().find(|bracket| !is_marker(bracket)).filter(|_| is_query);
        if is_query && answer.is_none() {
            let message = format!("the query `{}` does not say the type of its answer", *item.name);
            self.diagnostics.warning("untyped-query", item.description.span, message);
        }
        let answer = answer.and_then(|ty| self.declarator(&at(ty)));
        let is_count = answer.is_some() && item.name.value == "REFERENCE_COUNT";
        Enumerator {
            doc: self.prose(at(prose)),
            r#type: answer.map(|ty| at(&self.catalog.spell(&ty, "address", self.namespace))),
            optional: brackets.contains(&"optional-query"),
            role: is_count.then(|| Spanned::new(Role::ReferenceCount, item.name.span)),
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
