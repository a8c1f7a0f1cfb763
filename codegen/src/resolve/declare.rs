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
    /// By [`GroupId`].
    pub formulas: Vec<&'s syntax::Formula>,
    pub groups: Vec<&'s syntax::Group>,
    pub extensions: Vec<Extension<'s>>,
    pub functions: Vec<(TopicId, &'s Text, &'s syntax::Function)>,
}

#[derive(Clone, Copy)]
pub enum TypeSyntax<'s> {
    FunctionIds,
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
}

macro_rules! common {
    ($syntax:expr) => {
        Common { doc: &$syntax.doc, c_name: &$syntax.c_name, deprecated: &$syntax.deprecated, safety: &None }
    };
}
pub(super) use common;

impl<'s> Common<'s> {
    pub fn only(doc: &'s Option<Text>) -> Self {
        Self { doc, c_name: &None, deprecated: &None, safety: &None }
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
            self.declare_constants(topic, file);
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
        declared
    }

    pub(super) fn item(&mut self, topic: TopicId, name: &Text, c_name: String, keys: Common) -> Item {
        let c_name = match keys.c_name {
            Some(irregular) if self.accepts_c_name(name, irregular) => irregular.value.clone(),
            _ => c_name,
        };
        let [deprecated, safety] =
            [keys.deprecated, keys.safety].map(|text| Some(text.as_ref()?.trim().to_owned()));
        Item {
            name: name.value.clone(),
            c_name,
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
        format!("{}_{name}", self.api[topic].namespace.to_ascii_uppercase())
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

    fn declare_constants(&mut self, topic: TopicId, file: &syntax::Topic) {
        for (name, syntax) in &file.constants.0 {
            let id = ConstantId(self.api.constants.len());
            if !self.scope.constants.declare(&self.api[topic].namespace, name, id, &mut self.report) {
                continue;
            }
            let item = self.item(topic, name, self.macro_name(topic, name), common!(syntax));
            let constant = self.constant(item, syntax);
            self.api.constants.push(constant);
        }
    }

    fn constant(&mut self, item: Item, syntax: &syntax::Constant) -> Constant {
        match (&syntax.value, &syntax.text) {
            (Some(number), None) => return Constant::of_integer(item, number.value),
            (None, Some(text)) if !text.contains('\0') => return Constant::of_text(item, text.value.clone()),
            (None, Some(text)) => {
                let message = "this text has a NUL, where C would take it to end";
                self.report.error("invalid-text", text.span, message).help("remove it: each text gets one");
            }
            (Some(_), Some(text)) => {
                let message = format!("`{}` may have only one of `value` and `text`", item.name);
                self.report.error("misplaced-key", text.span, message);
            }
            (None, None) => {
                self.report
                    .error("missing-key", item.span, format!("`{}` needs a `value` or a `text`", item.name))
                    .help("text that is empty, `~` or `null` goes in quotes");
            }
        }
        // It can be any array's length, so its uses raise no more faults.
        Constant::of_integer(item, 1)
    }

    fn declare_types(&mut self, topic: TopicId, file: &'s syntax::Topic, declared: &mut Declared<'s>) {
        macro_rules! declare {
            ($($section:ident => $variant:ident),*) => {$(
                for (name, syntax) in &file.$section.0 {
                    self.declare_type(topic, name, common!(syntax), TypeSyntax::$variant(syntax), declared);
                }
            )*};
        }
        for (name, syntax) in &file.aliases.0 {
            let keys = Common { safety: &syntax.safety, ..common!(syntax) };
            self.declare_type(topic, name, keys, TypeSyntax::Alias(syntax), declared);
        }
        declare!(handles => Handle);
        for (section, are_flags) in [(&file.enums, false), (&file.flags, true)] {
            for (name, syntax) in &section.0 {
                if syntax.extend {
                    declared.extensions.push(Extension { topic, name, syntax });
                } else if self.declare_type(topic, name, common!(syntax), TypeSyntax::Enum(syntax), declared)
                {
                    self.make_enum(TypeId(self.api.types.len() - 1), are_flags);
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
        let suffix = if matches!(syntax, TypeSyntax::Handle(_)) { "_handle_t" } else { "_t" };
        let item = self.item(topic, name, format!("{namespace}_{}{suffix}", name.value), keys);
        self.api.types.push(TypeDef { item, kind: TypeKind::Alias(unknown_type()) });
        declared.types.push(syntax);
        true
    }

    fn declare_function_enum(&mut self, declared: &mut Declared<'s>) {
        let id = TypeId(self.api.types.len());
        let name = Text::new("function".to_owned(), Span::NOWHERE);
        self.scope.types.declare(&self.api.prefix, &name, id, &mut self.report);
        let doc = Some(Text::new("The id of each function, which never changes.".to_owned(), Span::NOWHERE));
        let item =
            self.item(TopicId(0), &name, format!("{}_function_t", self.api.prefix), Common::only(&doc));
        self.api.types.push(TypeDef { item, kind: TypeKind::Enum(Enum { values: Vec::new(), flags: None }) });
        self.api.function_enum = id;
        declared.types.push(TypeSyntax::FunctionIds);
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
