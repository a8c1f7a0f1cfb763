//! The first pass: every item gets its name and its id, so that order across files does not matter.

use super::Resolver;
use super::header::{self, text};
use super::scope::Names;
use super::type_text::{self, unknown_type};
use crate::model::*;
use crate::read::syntax::{self, Text};
use crate::source::Span;
use std::collections::HashMap;

/// The syntax behind the ids.
#[derive(Default)]
pub struct Declared<'s> {
    /// By [`TypeId`].
    pub types: Vec<TypeSyntax<'s>>,
    /// By [`ConstantId`].
    pub constants: Vec<&'s syntax::Constant>,
    /// By [`FormulaId`].
    pub formulas: Vec<&'s syntax::Formula>,
    /// By [`GroupId`].
    pub groups: Vec<&'s syntax::Group>,
    pub extensions: Vec<Extension<'s>>,
    pub functions: Vec<(TopicId, &'s Text, &'s syntax::Function)>,
}

#[derive(Clone, Copy)]
pub enum TypeSyntax<'s> {
    /// An enum that the resolver makes.
    Derived,
    Alias(&'s syntax::Alias),
    Handle(&'s syntax::Handle),
    Enum(&'s syntax::Enum),
    Struct(&'s syntax::Struct),
    Union(&'s syntax::Union),
    Callback(&'s syntax::Callback),
}

/// Values that a file adds to an enum of another.
pub struct Extension<'s> {
    pub topic: TopicId,
    pub name: &'s Text,
    pub syntax: &'s syntax::Enum,
}

/// The keys that most items have.
#[derive(Clone, Copy)]
pub struct Common<'s> {
    pub doc: &'s Option<Text>,
    pub c_name: &'s Option<Text>,
    pub deprecated: &'s Option<Text>,
    pub safety: &'s Option<Text>,
    pub binding_name: &'s Option<Text>,
}

macro_rules! common {
    ($syntax:expr) => {
        Common { c_name: &$syntax.c_name, deprecated: &$syntax.deprecated, ..Common::only(&$syntax.doc) }
    };
    (named $syntax:expr) => {
        Common { binding_name: &$syntax.name, ..common!($syntax) }
    };
}
pub(super) use common;

impl<'s> Common<'s> {
    pub fn only(doc: &'s Option<Text>) -> Self {
        Self { doc, c_name: &None, deprecated: &None, safety: &None, binding_name: &None }
    }
}

impl<'s> Declared<'s> {
    pub fn types(&self) -> impl Iterator<Item = (TypeId, TypeSyntax<'s>)> {
        self.types.iter().enumerate().map(|(index, syntax)| (TypeId(index), *syntax))
    }
}

impl<'s> Resolver<'s> {
    pub(super) fn declare(&mut self) -> Declared<'s> {
        let mut declared = Declared::default();
        let mut macros = Names::new(&self.api.prefix, "macro", "unknown-macro");
        let mut files = HashMap::new();
        for (path, file) in &self.spec.topics.0 {
            let topic = self.declare_topic(path, file, &mut files);
            self.declare_macros(topic, file, &mut macros);
            self.declare_constants(topic, file, &mut declared);
            self.declare_types(topic, file, &mut declared);
            self.declare_formulas(topic, file, &mut declared);
            for (name, group) in &file.groups.0 {
                let id = GroupId(self.api.groups.len());
                if self.scope.groups.declare(&self.api[topic].namespace, name, id, &mut self.report) {
                    let item = self.item(topic, name, name.value.clone(), Common::only(&group.doc));
                    self.api.groups.push(Group { item, bundle: group.bundle });
                    declared.groups.push(group);
                }
            }
            declared.functions.extend(file.functions.0.iter().map(|(name, syntax)| (topic, name, syntax)));
        }
        self.declare_function_enum(&mut declared);
        if self.derives_results() {
            self.declare_derived_results(&mut declared);
        }
        declared
    }

    pub(super) fn item(&mut self, topic: TopicId, name: &Text, c_name: String, keys: Common) -> Item {
        let c_name = match keys.c_name {
            Some(irregular) if self.accepts_c_name(name, irregular) => irregular.value.clone(),
            _ => c_name,
        };
        let [deprecated, safety] =
            [keys.deprecated, keys.safety].map(|text| Some(text.as_ref()?.trim().to_owned()));
        if let Some(binding_name) = keys.binding_name {
            self.report.check_name(binding_name);
        }
        Item {
            name: name.value.clone(),
            c_name,
            binding_name: keys.binding_name.as_ref().map(|name| name.value.clone()),
            doc: text(keys.doc),
            deprecated,
            safety,
            topic,
            span: name.span,
        }
    }

    fn declare_topic(
        &mut self,
        path: &'s Text,
        file: &syntax::Topic,
        seen: &mut HashMap<String, &'s Text>,
    ) -> TopicId {
        let name = topic_name(path);
        if let Some(first) = seen.insert(name.clone(), path) {
            let message = format!(
                "the files `{}` and `{}` would both be generated as `{name}`",
                first.value, path.value
            );
            self.report.error("duplicate-name", path.span, message).related(first.span, "the other file");
        }
        let namespace = match &file.namespace {
            Some(namespace) => header::namespace(namespace, &mut self.report),
            None => self.api.prefix.clone(),
        };
        self.api.topics.push(Topic { name, doc: text(&file.doc), namespace, span: path.span });
        TopicId(self.api.topics.len() - 1)
    }

    pub(super) fn macro_name(&self, topic: TopicId, name: &str) -> String {
        self.api.conventions.constant.fill(&self.api[topic].namespace, name)
    }

    fn declare_macros(&mut self, topic: TopicId, file: &syntax::Topic, names: &mut Names<()>) {
        for (name, syntax) in &file.macros.0 {
            if !names.declare(&self.api[topic].namespace, name, (), &mut self.report) {
                continue;
            }
            let cases = &syntax.cases.0;
            if cases.iter().rev().skip(1).any(|case| case.r#if.is_none()) {
                let message = format!("only the last case of `{}` may lack an `if`", name.value);
                self.report.error("misplaced-key", name.span, message);
            }
            let params = syntax
                .params
                .as_ref()
                .map(|params| params.0.iter().map(|param| param.value.clone()).collect());
            let mut cases: Vec<_> = cases
                .iter()
                .map(|case| (case.r#if.as_ref().map(|condition| condition.value.clone()), text(&case.body)))
                .collect();
            if cases.is_empty() {
                cases.push((None, String::new()));
            }
            let keys = Common { c_name: &syntax.c_name, ..Common::only(&syntax.doc) };
            let item = self.item(topic, name, self.macro_name(topic, name), keys);
            self.api.macros.push(Macro { item, params, cases });
        }
    }

    fn declare_types(&mut self, topic: TopicId, file: &'s syntax::Topic, declared: &mut Declared<'s>) {
        macro_rules! declare {
            ($($section:ident => $variant:ident),*) => {$(
                for (name, syntax) in &file.$section.0 {
                    self.declare_type(topic, name, common!(named syntax), TypeSyntax::$variant(syntax), declared);
                }
            )*};
        }
        for (name, syntax) in &file.aliases.0 {
            let keys = Common { safety: &syntax.safety, ..common!(named syntax) };
            self.declare_type(topic, name, keys, TypeSyntax::Alias(syntax), declared);
        }
        declare!(handles => Handle);
        for (section, are_flags) in [(&file.enums, false), (&file.flags, true)] {
            for (name, syntax) in &section.0 {
                if syntax.extend {
                    declared.extensions.push(Extension { topic, name, syntax });
                } else if self.declare_type(
                    topic,
                    name,
                    common!(named syntax),
                    TypeSyntax::Enum(syntax),
                    declared,
                ) {
                    self.make_enum(TypeId(self.api.types.len() - 1), syntax, are_flags);
                }
            }
        }
        declare!(structs => Struct, unions => Union, callbacks => Callback);
    }

    fn declare_type(
        &mut self,
        topic: TopicId,
        name: &Text,
        keys: Common,
        syntax: TypeSyntax<'s>,
        declared: &mut Declared<'s>,
    ) -> bool {
        let namespace = &self.api[topic].namespace;
        if type_text::is_reserved(name) || (name.value == "function" && *namespace == self.api.prefix) {
            self.report
                .error("reserved-name", name.span, format!("the spec language has its own `{}`", name.value))
                .help("give the type another name, and keep its name in C with `c_name`");
            return false;
        }
        if !self.scope.types.declare(namespace, name, TypeId(self.api.types.len()), &mut self.report) {
            return false;
        }
        let Conventions { handle, ty, .. } = &self.api.conventions;
        let pattern = if matches!(syntax, TypeSyntax::Handle(_)) { handle } else { ty };
        let item = self.item(topic, name, pattern.fill(namespace, name), keys);
        let mut definition = TypeDef::new(item, TypeKind::Alias(unknown_type()));
        if self.api.library.is_some() && keywords::is_rust_type(&definition.item.c_name) {
            definition.item.c_name.push('_');
        }
        self.api.types.push(definition);
        declared.types.push(syntax);
        true
    }

    fn declare_function_enum(&mut self, declared: &mut Declared<'s>) {
        let prefix = &self.api.prefix;
        let c_name = match self.api.library {
            Some(_) => format!("{prefix}_tenon_function"),
            None => format!("{prefix}_function_t"),
        };
        let doc = "The id of each function, which never changes.";
        self.api.function_enum = self.declare_derived_enum("function", c_name, doc);
        declared.types.push(TypeSyntax::Derived);
    }

    /// An enum that no file has.
    pub(super) fn declare_derived_enum(&mut self, name: &str, c_name: String, doc: &str) -> TypeId {
        let id = TypeId(self.api.types.len());
        let [name, doc] = [name, doc].map(|text| Text::new(text.to_owned(), Span::NOWHERE));
        let item = self.item(TopicId(0), &name, c_name, Common::only(&Some(doc)));
        let mut definition = TypeDef::new(item, TypeKind::Enum(Enum::new(None)));
        definition.spelling.is_internal = self.api.library.is_some();
        if !definition.spelling.is_internal {
            self.scope.types.declare(&self.api.prefix, &name, id, &mut self.report);
        }
        self.api.types.push(definition);
        id
    }

    /// Reports that `name`, which stands for the type `id`, is not `expected`.
    pub(super) fn wrong_kind(&mut self, name: &Text, id: TypeId, expected: &str) {
        self.report
            .error("wrong-kind", name.span, format!("`{}` is not {expected}", name.value))
            .related(self.api[id].item.span, "it is defined here");
    }
}

/// A file's path as the name of a Rust module.
fn topic_name(path: &str) -> String {
    let name = names::snake(path);
    let usable =
        syn::parse_str::<syn::Ident>(&name).is_ok() && !matches!(name.as_str(), "lib" | "main" | "gen");
    if usable { name } else { names::snake(&format!("topic {name}")) }
}
