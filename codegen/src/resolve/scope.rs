//! What each name stands for.

use super::Resolver;
use super::report::{Harm, Report};
use crate::model::{ConstantId, EnumeratorId, FormulaId, FunctionId, GroupId, TopicId, TypeId};
use crate::read::syntax::Text;
use crate::source::Span;
use std::collections::HashMap;

pub struct Scope {
    pub types: Names<TypeId>,
    pub constants: Names<ConstantId>,
    pub groups: Names<GroupId>,
    pub formulas: Names<FormulaId>,
    pub functions: Names<FunctionId>,
    /// The `c_prefix` of each enum that has one.
    pub value_prefixes: HashMap<TypeId, String>,
    pub enumerators: HashMap<TypeId, HashMap<String, EnumeratorId>>,
    /// The enum that functions return, once it is known.
    pub result_enum: Option<TypeId>,
}

impl Scope {
    pub fn new(prefix: &str) -> Self {
        Self {
            types: Names::new(prefix, "type", "unknown-type"),
            constants: Names::new(prefix, "constant", "unknown-constant"),
            groups: Names::new(prefix, "group", "unknown-group"),
            formulas: Names::new(prefix, "formula", "unknown-formula"),
            functions: Names::new(prefix, "function", "unknown-function"),
            value_prefixes: HashMap::new(),
            enumerators: HashMap::new(),
            result_enum: None,
        }
    }

    pub fn enumerator(&self, enumeration: TypeId, name: &str) -> Option<EnumeratorId> {
        self.enumerators.get(&enumeration)?.get(name).copied()
    }

    pub fn enumerator_names(&self, enumeration: TypeId) -> impl Iterator<Item = &str> {
        self.enumerators.get(&enumeration).into_iter().flat_map(HashMap::keys).map(String::as_str)
    }
}

/// The names of one kind of item, by namespace.
pub struct Names<Id> {
    by_namespace: HashMap<String, HashMap<String, (Id, Span)>>,
    api_namespace: String,
    what: &'static str,
    unknown_code: &'static str,
}

impl<Id: Copy> Names<Id> {
    pub fn new(api_namespace: &str, what: &'static str, unknown_code: &'static str) -> Self {
        Self { by_namespace: HashMap::new(), api_namespace: api_namespace.to_owned(), what, unknown_code }
    }

    /// Gives `name` its meaning, unless it has one already.
    pub fn declare(&mut self, namespace: &str, name: &Text, id: Id, report: &mut Report) -> bool {
        report.check_name(name);
        let names = self.by_namespace.entry(namespace.to_owned()).or_default();
        if let Some((_, first)) = names.get(&name.value) {
            report.duplicate(self.what, name, *first);
            return false;
        }
        names.insert(name.value.clone(), (id, name.span));
        true
    }

    /// What `name` means in a file of `namespace`.
    pub fn get(&self, namespace: &str, name: &str) -> Option<Id> {
        let within = |namespace: &str, name: &str| Some(self.by_namespace.get(namespace)?.get(name)?.0);
        match name.split_once('.') {
            Some((namespace, name)) => within(namespace, name),
            None => within(namespace, name).or_else(|| within(&self.api_namespace, name)),
        }
    }

    pub fn visible<'a>(&'a self, namespace: &'a str) -> impl Iterator<Item = &'a str> {
        let namespaces = [namespace, &self.api_namespace].into_iter();
        namespaces.filter_map(|name| self.by_namespace.get(name)).flat_map(HashMap::keys).map(String::as_str)
    }

    pub fn find(&self, namespace: &str, name: &Text, harm: Harm, report: &mut Report) -> Option<Id> {
        let found = self.get(namespace, name);
        if found.is_none() {
            report.unknown(harm, self.unknown_code, self.what, name, self.visible(namespace));
        }
        found
    }
}

impl Resolver<'_> {
    pub(super) fn find_type(&mut self, topic: TopicId, name: &Text, harm: Harm) -> Option<TypeId> {
        self.scope.types.find(&self.api[topic].namespace, name, harm, &mut self.report)
    }

    pub(super) fn find_enumerator(
        &mut self,
        enumeration: TypeId,
        name: &Text,
        harm: Harm,
    ) -> Option<EnumeratorId> {
        let found = self.scope.enumerator(enumeration, name);
        if found.is_none() {
            let what = format!("`{}` value", self.api[enumeration].item.name);
            self.report.unknown(
                harm,
                "unknown-enumerator",
                &what,
                name,
                self.scope.enumerator_names(enumeration),
            );
        }
        found
    }

    /// The result code `name`, which may leave off the error prefix.
    pub(super) fn find_result(&mut self, name: &Text, harm: Harm) -> Option<EnumeratorId> {
        let results = self.scope.result_enum?;
        let prefix = self.spec.api.results.as_ref().and_then(|results| results.error_prefix.as_ref());
        let prefix = prefix.map_or("", |prefix| prefix.as_str());
        let found = self
            .scope
            .enumerator(results, name)
            .or_else(|| self.scope.enumerator(results, &format!("{prefix}{}", name.value)));
        if found.is_none() {
            let names = self.scope.enumerator_names(results);
            let known = names.flat_map(|name| [name, name.strip_prefix(prefix).unwrap_or(name)]);
            self.report.unknown(harm, "unknown-result", "result code", name, known);
        }
        found
    }
}
