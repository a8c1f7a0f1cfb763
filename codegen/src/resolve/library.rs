//! What is particular to an API that one existing library serves.

use super::declare::{Common, Declared, TypeSyntax, common};
use super::numbering::Draft;
use super::scope::Names;
use super::type_text::{Place, unknown_type};
use super::{Resolver, results};
use crate::model::*;
use crate::read::syntax::{self, Text};
use crate::source::{Span, Spanned};

/// The codes with which validation names its findings in an API that has none, in the order of the keys of `results`.
const DERIVED_CODES: [(&str, &str); 11] = [
    ("SUCCESS", "Nothing is wrong."),
    ("INTERNAL", "A fault with no better code."),
    ("UNSUPPORTED", "The library lacks the function."),
    ("UNSUPPORTED_QUERY", "The library has no answer to the query."),
    ("UNSUPPORTED_VERSION", "The library is of another version."),
    ("UNINITIALIZED", "The library has not been started."),
    ("NULL_HANDLE", "A required handle is null."),
    ("NULL_POINTER", "A required pointer is null."),
    ("INVALID_HANDLE", "A handle is dead, or of another kind."),
    ("INVALID_ENUM", "A value is not one of its enum's."),
    ("INVALID_SIZE", "A size is wrong."),
];

impl<'s> Resolver<'s> {
    /// Whether the API has a `library`. If not, says that `what` needs one.
    pub(super) fn needs_library(&mut self, span: Span, what: &str) -> bool {
        if self.api.library.is_none() {
            self.report
                .error("misplaced-key", span, format!("{what} is only for an API that has a `library`"))
                .help("adapters take fixed arguments on any thread, and tell of failure by the result that they return");
        }
        self.api.library.is_some()
    }

    pub(super) fn may_be_variadic(&mut self, item: &Item, params: &[Member]) -> bool {
        if params.is_empty() {
            let message = format!("`{}` is variadic, so C needs a parameter before its `...`", item.name);
            self.report.error("missing-key", item.span, message);
        }
        self.needs_library(item.span, "`variadic`")
    }

    /// Adapters serve any thread, but nothing may be taken for granted of a library.
    pub(super) fn threads(&mut self, stated: &Option<Spanned<Threads>>) -> Threads {
        match stated {
            Some(threads) if self.needs_library(threads.span, "`threads`") => threads.value,
            None if self.api.library.is_some() => Threads::Bound,
            _ => Threads::Shared,
        }
    }

    pub(super) fn derives_results(&self) -> bool {
        self.api.library.is_some() && self.spec.api.results.is_none()
    }

    pub(super) fn declare_derived_results(&mut self, declared: &mut Declared<'s>) {
        let c_name = format!("{}_tenon_result", self.api.prefix);
        let doc = "What generated code finds wrong with a call. The library has no such codes.";
        self.scope.result_enum = Some(self.declare_derived_enum("tenon_result", c_name, doc));
        declared.types.push(TypeSyntax::Derived);
    }

    pub(super) fn derive_results(&mut self) -> Results {
        let enumeration = self.scope.result_enum.expect("it has been declared");
        let mut values = Vec::new();
        for (index, (name, doc)) in DERIVED_CODES.into_iter().enumerate() {
            let [name, doc] = [name, doc].map(|text| Text::new(text.to_owned(), Span::NOWHERE));
            let c_name = format!("TENON_{}", name.value);
            let item = self.item(TopicId(0), &name, c_name, Common::only(&Some(doc)));
            values.push(Enumerator { value: index as i64, ..Draft::new(item, None).enumerator });
            let names = self.scope.enumerators.entry(enumeration).or_default();
            names.insert(name.value, EnumeratorId { enumeration, index });
        }
        self.api.types[enumeration.0].kind = TypeKind::Enum(Enum { values, ..Enum::new(None) });
        let code = |index| EnumeratorId { enumeration, index };
        results::with_codes(code(0), code(1), std::array::from_fn(|index| code(index + 2)))
    }

    pub(super) fn define_variables(&mut self) {
        let mut names = Names::new(&self.api.prefix, "variable", "unknown-variable");
        for (index, (_, file)) in self.spec.topics.0.iter().enumerate() {
            let topic = TopicId(index);
            for (name, syntax) in &file.variables.0 {
                if names.declare(&self.api[topic].namespace, name, (), &mut self.report)
                    && self.needs_library(name.span, "a variable")
                {
                    let variable = self.variable(topic, name, syntax);
                    self.api.variables.push(variable);
                }
            }
        }
    }

    fn variable(&mut self, topic: TopicId, name: &Text, syntax: &syntax::Variable) -> Variable {
        let c_name = self.api.conventions.variable.fill(&self.api[topic].namespace, name);
        let ty = match self.report.required(&syntax.r#type, "type", name) {
            Some(ty) => self.parse_type(topic, ty, Place::Other),
            None => unknown_type(),
        };
        Variable {
            item: self.item(topic, name, c_name, common!(syntax)),
            ty,
            is_const: syntax.r#const,
            declared: syntax.c_type.as_ref().and_then(|text| self.parse_exact_type(topic, text)),
        }
    }
}
