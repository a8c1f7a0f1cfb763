//! Keys that are accepted where they have no effect.

use super::written::{Place, Written};
use crate::diagnostic::Diagnostics;
use crate::model::{Api, Direction, Failure, Implementer, Member, Role, TypeDef, TypeKind};
use crate::read::syntax::{self, List, Map, Text};
use crate::source::Span;
use std::collections::{HashMap, HashSet};

pub fn check(written: &Written, diagnostics: &mut Diagnostics) {
    let mut lint = Lint { api: written.api, diagnostics };
    let error_prefix = written.spec.api.results.as_ref().and_then(|results| results.error_prefix.as_ref());
    let error_prefix = error_prefix.map_or("", |prefix| prefix.as_str());
    for topic in written.topics() {
        topic.enums.0.iter().chain(&topic.flags.0).for_each(|(name, syntax)| lint.enumeration(name, syntax));
        topic.handles.0.iter().for_each(|(_, syntax)| lint.handle(syntax));
        topic.macros.0.iter().for_each(|(_, syntax)| lint.macro_cases(syntax));
        topic.structs.0.iter().for_each(|(_, syntax)| lint.rules(&syntax.rules));
        for (_, group) in &topic.groups.0 {
            lint.rules(&group.rules);
            lint.errors(&group.errors, error_prefix);
        }
    }
    for &(syntax, function) in &written.functions {
        lint.rules(&syntax.rules);
        lint.errors(&syntax.errors, error_prefix);
        let returns = syntax.returns.as_ref().and_then(|returns| returns.r#type.as_ref());
        if let (Some(returns), Some((first, _))) = (returns, syntax.errors.0.first())
            && function.returns.is_some()
            && !matches!(function.failure(written.api), Failure::OutputCode(_))
        {
            let cause = format!("`{}` returns `{}`, and no result", function.item.name, **returns);
            lint.no_effect(first.span, "`errors`", &cause, "remove `errors`, or `returns`");
        }
        function.params.iter().for_each(|param| lint.links(param, &function.params));
    }
    for &(place, syntax, member) in &written.members {
        lint.member(place, syntax, member);
    }
    written.api.types.iter().for_each(|definition| lint.definition(definition));
    lint.groups(written);
    if written.api.library.is_some() {
        lint.keys_for_adapters(written);
    }
}

struct Lint<'a> {
    api: &'a Api,
    diagnostics: &'a mut Diagnostics,
}

impl Lint<'_> {
    fn no_effect(&mut self, span: Span, what: &str, cause: &str, help: &str) {
        self.diagnostics.warning("no-effect", span, format!("{what} has no effect: {cause}")).help(help);
    }

    fn enumeration(&mut self, name: &Text, syntax: &syntax::Enum) {
        if syntax.extend {
            for (key, value) in
                [("`doc`", &syntax.doc), ("`c_name`", &syntax.c_name), ("`deprecated`", &syntax.deprecated)]
            {
                let Some(value) = value else { continue };
                let help = format!("put it on each value, or where `{}` is defined", **name);
                self.no_effect(value.span, key, "`extend` only adds values", &help);
            }
        }
        for (name, value) in
            syntax.values.0.iter().filter(|(_, value)| value.optional && value.r#type.is_none())
        {
            if value.of.0.is_empty() {
                self.no_effect(
                    name.span,
                    "`optional`",
                    "it is for a query",
                    "add the `type` of the answer, or remove it",
                );
            }
        }
        for reserved in &syntax.reserved_bits.0 {
            let has_bit = |value: &syntax::Enumerator| {
                value.bit.as_ref().is_some_and(|bit| bit.value == reserved.value)
            };
            if let Some((flag, _)) = syntax.values.0.iter().find(|(_, value)| has_bit(value)) {
                let cause = format!("it is the flag `{}`", **flag);
                self.no_effect(reserved.span, "reserving this bit", &cause, "take it out of `reserved_bits`");
            }
        }
    }

    fn handle(&mut self, syntax: &syntax::Handle) {
        if let Some(by) = syntax.implemented_by.as_ref().filter(|by| by.value == Implementer::Both) {
            let cause = "a handle is either an adapter's or the loader's";
            self.no_effect(by.span, "`both`", cause, "write `loader`, or remove the key");
        }
    }

    fn macro_cases(&mut self, syntax: &syntax::Macro) {
        let mut seen = HashSet::new();
        for condition in syntax.cases.0.iter().filter_map(|case| case.r#if.as_ref()) {
            if !seen.insert(condition.split_whitespace().collect::<String>()) {
                self.no_effect(condition.span, "this case", "an earlier one has the same `if`", "remove one");
            }
        }
    }

    fn rules(&mut self, rules: &Map<List<Text>>) {
        for (result, _) in rules.0.iter().filter(|(_, conditions)| conditions.0.is_empty()) {
            let help =
                "add one, or list the result under `errors` if only the implementation can see its cause";
            self.no_effect(result.span, "this rule", "it has no condition", help);
        }
    }

    fn errors(&mut self, errors: &Map<Text>, error_prefix: &str) {
        let mut seen = HashMap::new();
        for (result, _) in &errors.0 {
            if let Some(first) = seen.insert(result.strip_prefix(error_prefix).unwrap_or(result), result) {
                let cause = format!("`{}` is the same result", **first);
                self.no_effect(result.span, "this description", &cause, "join the two");
            }
        }
    }

    fn member(&mut self, place: Place, syntax: &syntax::Member, member: &Member) {
        let is_input_array = member.dir == Direction::In && member.is_indirect();
        let is_const_param = place == Place::Function && member.is_const;
        if syntax.r#const == Some(true) && !is_input_array && !is_const_param {
            let cause = "it is for a function's parameter that has no `dir`";
            self.no_effect(member.span, "`const: true`", cause, "remove it");
        }
        if let Some(on_null) = &syntax.on_null
            && member.optional
            && member.len.is_none()
        {
            let cause = format!("`{}` may be null", member.name);
            self.no_effect(on_null.span, "`on_null`", &cause, "remove it, or `optional`");
        }
        if let Some((check, _)) = syntax.bounds.0.first().filter(|_| member.unchecked) {
            let cause = format!("`{}` is `unchecked`", member.name);
            self.no_effect(check.span, "`bounds`", &cause, "remove one of the two");
        }
    }

    /// The keys of `param` that name another of `params`.
    fn links(&mut self, param: &Member, params: &[Member]) {
        let named = |name: &Option<String>| params.iter().find(|other| Some(&other.name) == name.as_ref());
        if let Some(query) = named(&param.typed_by)
            && let Some(definition) = self.api.definition(&query.ty)
            && definition.as_enum().is_some_and(|queries| !queries.is_query())
        {
            let cause = format!("no value of `{}` has a `type`", definition.item.name);
            self.no_effect(param.span, "`typed_by`", &cause, "give each the `type` of its answer");
        }
        if let Some(array) = named(&param.total_of).filter(|array| array.dir == Direction::In) {
            let cause = format!("`{}` is an input", array.name);
            self.no_effect(param.span, "`total_of`", &cause, &format!("give `{}` `dir: out`", array.name));
        }
    }

    fn definition(&mut self, definition: &TypeDef) {
        match &definition.kind {
            TypeKind::Enum(enumeration) if enumeration.is_query() => {
                let untyped =
                    enumeration.values.iter().filter(|value| value.answer.is_none() && !value.derived);
                for value in untyped.filter(|value| value.item.deprecated.is_none()) {
                    let message =
                        format!("the query `{}` does not say the type of its answer", value.item.name);
                    self.diagnostics
                        .warning("untyped-query", value.item.span, message)
                        .help("add its `type`: without one, no binding can ask it");
                }
            }
            TypeKind::Struct(structure) => {
                let is_link = structure.tag.is_some() && structure.field_with(Role::Next).is_some();
                if !is_link && !structure.extends.is_empty() {
                    let cause = format!("`{}` cannot be a link of a chain", definition.item.name);
                    self.no_effect(definition.item.span, "`extends`", &cause, "give it a `base` and a `tag`");
                }
            }
            TypeKind::Union(fields) if fields.iter().any(|field| field.when.is_some()) => {
                for field in fields.iter().filter(|field| field.when.is_none()) {
                    self.diagnostics
                        .warning("missing-when", field.span, format!("no tag selects `{}`", field.name))
                        .help("add `when`, with the enumerator that does");
                }
            }
            _ => {}
        }
    }

    /// Keys of an API with a `library` that only a loader or an adapter would heed.
    fn keys_for_adapters(&mut self, written: &Written) {
        let file = &written.spec.api;
        let mut found = Vec::new();
        found.extend(file.symbol_version.as_ref().map(|it| ("`symbol_version`", it.span)));
        found.extend(file.version_enum.as_ref().map(|it| ("`version_enum`", it.span)));
        let of_handles =
            written.topics().flat_map(|topic| &topic.handles.0).map(|(_, it)| &it.implemented_by);
        let of_functions = written.functions.iter().map(|(it, _)| &it.implemented_by);
        found.extend(of_handles.chain(of_functions).flatten().map(|it| ("`implemented_by`", it.span)));
        for (key, span) in found {
            self.no_effect(span, key, "an API with a `library` has no loader", "remove it");
        }
    }

    /// A group is not even checked until a function uses it.
    fn groups(&mut self, written: &Written) {
        let mut used = HashSet::new();
        for (syntax, _) in &written.functions {
            let placed =
                syntax.params.0.iter().filter(|(_, it)| it.r#type.as_ref().is_some_and(|ty| **ty == "group"));
            let names = placed.map(|(name, _)| name).chain(&syntax.with.0);
            used.extend(names.filter_map(|name| name.rsplit('.').next()));
        }
        for (name, group) in written.topics().flat_map(|topic| &topic.groups.0) {
            if !used.contains(name.as_str()) {
                let help = format!("add `with: [{}]` to a function, or remove the group", **name);
                self.no_effect(name.span, "this group", "no function uses it", &help);
            } else if group.bundle && group.params.0.is_empty() {
                self.no_effect(name.span, "`bundle`", "the group has no parameters", "remove it");
            }
        }
    }
}
