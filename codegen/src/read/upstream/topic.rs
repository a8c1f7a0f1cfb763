//! One of upstream's files becomes one topic.

use super::catalog::{is_flags, literal, without_namespace};
use super::condition::is_boolean;
use super::document::{Document, Kind};
use super::function::entry;
use super::{Lowering, Prose, SpecFile};
use crate::model::Primitive;
use crate::read::syntax::{
    Alias, Callback, Constant, Enum, Handle, Implementer, List, MacroCase, Struct, Text, Topic, Union,
};
use crate::source::Spanned;

impl Lowering<'_> {
    pub(super) fn topic(&mut self, file: &SpecFile) -> Topic {
        let mut topic = Topic::default();
        for document in &file.documents {
            match document.kind {
                Kind::Header => topic.doc = self.description(document),
                Kind::Macro => self.add_macro(document, &mut topic),
                Kind::Function => topic.functions.0.push(self.function(document)),
                Kind::Preset => topic.presets.0.push(self.preset(document)),
                Kind::Class | Kind::Ignored => {}
                _ => self.add_type(document, &mut topic),
            }
        }
        topic
    }

    fn add_type(&mut self, document: &Document, topic: &mut Topic) {
        let Some(known) = self.catalog.types.get(document.name.as_str()) else {
            let message = format!("there is no enum `{}` to extend", *document.name);
            let types = self.catalog.types.keys();
            self.diagnostics
                .error("unknown-type", document.name.span, message)
                .suggest(&document.name, types);
            return;
        };
        let name = self.catalog.reference_at(&document.name, self.namespace);
        let c_name = known.c_name.clone().filter(|_| !document.extend);
        let (doc, deprecated) = (self.description(document), self.deprecation(document));
        match if document.kind == Kind::Handle { known.kind } else { document.kind } {
            Kind::Typedef => {
                topic.aliases.0.push((
                    name,
                    Alias { r#type: self.aliased(document), doc, c_name, deprecated, ..Alias::default() },
                ));
            }
            Kind::Handle => {
                let invalid = format!("INVALID_{}", known.name.to_uppercase());
                let handle = Handle {
                    invalid: self
                        .universal_results
                        .contains(&invalid)
                        .then(|| Spanned::new(invalid, name.span)),
                    implemented_by: document
                        .loader_only
                        .then(|| Spanned::new(Implementer::Loader, name.span)),
                    doc,
                    c_name,
                    deprecated,
                    ..Handle::default()
                };
                topic.handles.0.push((name, handle));
            }
            Kind::Enum => {
                let mut lowered = Enum { c_name, ..self.enumeration(document) };
                let section = if is_flags(&document.name) { &mut topic.flags } else { &mut topic.enums };
                match section.0.iter_mut().find(|(earlier, _)| lowered.extend && **earlier == *name) {
                    Some((_, earlier)) => earlier.values.0.append(&mut lowered.values.0),
                    None if lowered.extend && lowered.values.0.is_empty() => {}
                    None => section.0.push((name, lowered)),
                }
            }
            Kind::Struct => topic.structs.0.push((name, Struct { c_name, ..self.structure(document) })),
            Kind::Union => {
                let mut fields = self.inherited_members(document);
                fields.0.extend(self.members(document).0);
                topic.unions.0.push((name, Union { fields, doc, c_name, deprecated, ..Union::default() }))
            }
            _ => {
                let (params, returns) = (self.members(document), self.return_type(document));
                topic.callbacks.0.push((
                    name,
                    Callback { params, returns, doc, c_name, deprecated, ..Callback::default() },
                ));
            }
        }
    }

    fn aliased(&mut self, document: &Document) -> Option<Text> {
        let Some(value) = &document.value else {
            return Some(Spanned::new(Primitive::Uintptr.name().to_owned(), document.name.span));
        };
        let mut spelled = self.catalog.spell(&self.declarator(value)?, "address", self.namespace);
        if is_boolean(&document.name) && spelled == Primitive::U8.name() {
            spelled = Primitive::Bool8.name().to_owned();
        }
        Some(Spanned::new(spelled, value.span))
    }

    /// A macro that is just a number or a string is a constant, which every language gets.
    fn add_macro(&mut self, document: &Document, topic: &mut Topic) {
        let Some(body) = &document.value else { return };
        let at = |text: &str| Spanned::new(text.trim().to_owned(), document.name.span);
        let (c_name, params) = match document.name.split_once('(') {
            Some((c_name, rest)) => (c_name, Some(rest.trim_end().trim_end_matches(')'))),
            None => (document.name.as_str(), None),
        };
        let own_name = without_namespace(c_name, self.namespace);
        let name = at(own_name.unwrap_or(c_name));
        let c_name = own_name.is_none().then(|| name.clone());
        let doc = self.description(document);
        let number = literal(body);
        let text = body
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'))
            .filter(|it| !it.contains(['"', '\\']));
        if params.is_none() && document.condition.is_none() && (number.is_some() || text.is_some()) {
            let value = number.map(|number| Spanned::new(number.into(), body.span));
            let text = text.map(|text| Spanned::new(text.to_owned(), body.span));
            return topic
                .constants
                .0
                .push((name, Constant { value, text, doc, c_name, ..Constant::default() }));
        }
        // Upstream defines a macro once for each condition.
        let lowered = entry(&mut topic.macros, &name);
        lowered.c_name = c_name;
        lowered.doc = lowered.doc.take().or(doc);
        lowered.params =
            params.map(|params| List(params.split(',').filter(|it| !it.trim().is_empty()).map(at).collect()));
        lowered.cases.0.push(MacroCase { body: Some(body.clone()), r#if: document.condition.clone() });
        lowered
            .cases
            .0
            .extend(document.other_value.clone().map(|body| MacroCase { body: Some(body), r#if: None }));
    }

    pub(super) fn prose(&self, text: Text) -> Option<Text> {
        let joined = text.split_whitespace().collect::<Vec<_>>().join(" ");
        (self.prose == Prose::Keep && !joined.is_empty()).then(|| Spanned::new(joined, text.span))
    }

    /// The description, and a paragraph for each detail.
    pub(super) fn description(&self, document: &Document) -> Option<Text> {
        let paragraphs = document.paragraphs().filter_map(|text| self.prose(text.clone()));
        paragraphs.reduce(|all, next| Spanned::new(format!("{}\n\n{}", *all, *next), all.span))
    }

    pub(super) fn deprecation(&self, document: &Document) -> Option<Text> {
        document.paragraphs().find_map(|text| self.deprecation_in(text))
    }

    pub(super) fn deprecation_in(&self, text: &Text) -> Option<Text> {
        let is_marked =
            ["[DEPRECATED]", "[deprecated-value]", "@deprecated since"].iter().any(|it| text.contains(it));
        is_marked.then(|| Spanned::new("It is kept only for older programs.".to_owned(), text.span))
    }
}
