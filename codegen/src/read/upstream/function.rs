//! Functions, with their results and conditions.

use super::Lowering;
use super::catalog::without_namespace;
use super::condition::{Scope, Untranslated};
use super::document::{Document, Kind, Outcome};
use crate::model::names::words;
use crate::read::syntax::{Function, Implementer, List, Map, Member, Text};
use crate::source::{Span, Spanned};

impl Lowering<'_> {
    pub(super) fn function(&mut self, document: &Document) -> (Text, Function) {
        let name = document.name.strip_prefix(self.namespace).unwrap_or_else(|| {
            let message =
                format!("`{}` lacks the prefix of its section, `{}`", *document.name, self.namespace);
            self.diagnostics.error("foreign-name", document.name.span, message);
            &document.name
        });
        let class = document.class_in(self.namespace);
        let implied = self.api.classes.0.iter().filter(|class| starts_with_words(name, class));
        let implied = implied.map(|class| class.as_str()).max_by_key(|class| class.len());
        let params = self.members(document);
        let implementer = if document.loader_only {
            Some(Implementer::Loader)
        } else {
            (!self.can_be_dispatched(document, &params)).then_some(Implementer::Both)
        };
        let span = document.name.span;
        let mut function = Function {
            doc: self.description(document),
            class: (implied != Some(class)).then(|| Spanned::new(class.to_owned(), span)),
            id: document.id.clone(),
            since: document.version.as_ref().map(|version| Spanned::new(version.to_string(), version.span)),
            implemented_by: implementer.map(|implementer| Spanned::new(implementer, span)),
            params,
            returns: self.return_type(document),
            deprecated: self.deprecation(document),
            ..Function::default()
        };
        if function.returns.is_none() {
            for outcome in &document.outcomes {
                self.add_outcome(document, outcome, &mut function);
            }
        }
        (Spanned::new(name.to_owned(), span), function)
    }

    /// Whether a handle says which adapter is meant.
    fn can_be_dispatched(&self, document: &Document, params: &Map<Member>) -> bool {
        document.members.iter().zip(&params.0).any(|(item, (_, param))| {
            let ty = super::declarator::Declarator::parse(&item.ty)
                .filter(|ty| ty.is_value() || param.len.is_some());
            let definition = ty.and_then(|ty| self.catalog.definition(&ty.base));
            let is_handle = definition.is_some_and(|it| it.kind == Kind::Handle && !it.document.loader_only);
            is_handle && param.dir.is_none() && !param.optional
        })
    }

    /// What a function or a callback returns, where that is not the default of its kind.
    pub(super) fn return_type(&mut self, document: &Document) -> Option<Member> {
        let written = document.return_type.as_ref()?;
        let default = if document.kind == Kind::Callback { "void" } else { self.result_enum };
        let ty = self.declarator(written).filter(|_| written.value != default)?;
        let ty = Spanned::new(self.catalog.spell(&ty, "address", self.namespace), written.span);
        Some(Member { r#type: Some(ty), ..Member::default() })
    }

    fn add_outcome(&mut self, document: &Document, outcome: &Outcome, function: &mut Function) {
        let Some(result) = self.result_reference(&outcome.result) else { return };
        let scope = Scope { catalog: self.catalog, members: &document.members };
        let mut causes = Vec::new();
        let (mut is_checked, mut is_described) = (false, false);
        for condition in &outcome.conditions {
            let quoted = condition.trim().strip_prefix('`').and_then(|rest| rest.strip_suffix('`'));
            match quoted.filter(|code| !code.contains('`')).map(|code| scope.rules(code)) {
                Some(Ok(rules)) => {
                    is_checked = true;
                    for rule in rules {
                        let List(conditions) = entry(&mut function.rules, &result);
                        if conditions.iter().all(|earlier| earlier.value != rule) {
                            conditions.push(Spanned::new(rule, condition.span));
                        }
                    }
                }
                Some(Err(Untranslated::Unknown(name))) => {
                    self.report_unknown_member(document, &name, condition.span)
                }
                Some(Err(Untranslated::Unsupported)) => causes.push(condition.value.clone()),
                None => {
                    is_described |= !condition.trim().is_empty();
                    causes.extend(self.prose(condition.clone()).map(|prose| prose.value));
                }
            }
        }
        if is_described
            || !causes.is_empty()
            || !is_checked && !self.universal_results.contains(result.as_str())
        {
            let description = entry(&mut function.errors, &result);
            causes.insert(0, std::mem::take(&mut description.value));
            *description = Spanned::new(causes.join(" ").trim().to_owned(), result.span);
        }
    }

    fn result_reference(&mut self, c_name: &Text) -> Option<Text> {
        let results = self.catalog.enumerators.iter().filter(|(_, (owner, _))| *owner == self.result_enum);
        match self.catalog.enumerators.get(c_name.as_str()) {
            Some((owner, name)) if *owner == self.result_enum => {
                let short = without_namespace(name, "ERROR").unwrap_or(name);
                Some(Spanned::new(short.to_owned(), c_name.span))
            }
            _ => {
                match c_name.split_once([' ', ':']) {
                    Some((result, _)) => self
                        .diagnostics
                        .warning(
                            "missing-colon",
                            c_name.span,
                            format!("the conditions of `{result}` run into its name"),
                        )
                        .help("put a colon after the result, and each condition in a list below it"),
                    None => self
                        .diagnostics
                        .warning("unknown-result", c_name.span, format!("there is no result `{}`", **c_name))
                        .suggest(c_name, results.map(|(name, _)| name)),
                };
                None
            }
        }
    }

    pub(super) fn report_unknown_member(&mut self, owner: &Document, name: &str, span: Span) {
        let message = format!("`{name}` names nothing in `{}`, so this is not checked", *owner.name);
        let members = owner.members.iter().map(|member| member.name.as_str());
        self.diagnostics.warning("unknown-member", span, message).suggest(name, members);
    }
}

fn starts_with_words(name: &str, class: &str) -> bool {
    name.starts_with(class) && words(name).starts_with(&words(class))
}

/// The value under `key`, added if it is missing.
pub fn entry<'m, T: Default>(map: &'m mut Map<T>, key: &Text) -> &'m mut T {
    let at = map.0.iter().position(|(name, _)| name.value == key.value).unwrap_or(map.0.len());
    if at == map.0.len() {
        map.0.push((key.clone(), T::default()));
    }
    &mut map.0[at].1
}
