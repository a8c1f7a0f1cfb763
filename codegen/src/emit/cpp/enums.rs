//! Enums and sets of flags, as scoped enums. They have their numbers written out, so they need nothing of C's.

use super::{code, names, spelling};
use crate::emit::c::Comment;
use crate::model::{Api, Enum, Enumerator, TypeId};
use crate::plan::Plan;
use std::collections::HashSet;

pub fn all(plan: &Plan) -> String {
    let api = plan.api;
    let mut definitions = Vec::new();
    for id in api.type_ids() {
        let Some(enumeration) = api[id].as_enum() else { continue };
        if id == api.function_enum && api[id].spelling.is_internal {
            continue;
        }
        let (name, values) = (names::of_type(plan, id), names::of_enumerators(api, &enumeration.values));
        definitions.push(definition(api, id, enumeration, &name, &values));
        let is_code = id == api.results.enumeration;
        if enumeration.flags.is_some() && !is_code {
            definitions.push(format!("template <> inline constexpr bool detail::is_flags<{name}> = true;\n"));
        } else if is_code || !enumeration.is_query() && id != api.function_enum {
            let c_name = |value: &Enumerator| format!("\"{}\"", value.item.c_name);
            let head = format!("inline const char *c_name({name} value) noexcept {{");
            definitions.push(code::block(head, &[switch(enumeration, &name, &values, c_name, "nullptr")]));
        }
    }
    code::paragraphs(definitions)
}

pub fn repr(enumeration: &Enum) -> String {
    spelling::primitive(enumeration.repr_in_c())
}

pub fn number(enumeration: &Enum, value: &Enumerator) -> String {
    let number = enumeration.number_in_c(value);
    match number {
        _ if number == i64::MIN.into() => "INT64_MIN".to_owned(),
        ..0 => number.to_string(),
        ..0x1000 if enumeration.flags.is_none() => number.to_string(),
        _ => format!("{number:#x}"),
    }
}

fn definition(api: &Api, id: TypeId, enumeration: &Enum, name: &str, values: &[String]) -> String {
    let item = &api[id].item;
    let mut text = code::comment(item).render(0);
    // An attribute would have to be on the result enum's first declaration too, and every error names that enum.
    let deprecation =
        if id == api.results.enumeration { String::new() } else { code::deprecation(api, item) };
    text += &format!("enum class {deprecation}{name} : {} {{\n", repr(enumeration));
    for (value, name) in enumeration.values.iter().zip(values) {
        // The method for a query has its description.
        if value.answer.is_none() && id != api.function_enum {
            text += &Comment::new(&value.item.doc).render(4);
        }
        text +=
            &format!("    {name} {}= {},\n", code::deprecation(api, &value.item), number(enumeration, value));
    }
    text + "};\n"
}

/// A `switch` on `value` that returns what `answer` has for each enumerator, and otherwise `unknown`.
pub fn switch(
    enumeration: &Enum,
    name: &str,
    values: &[String],
    answer: impl Fn(&Enumerator) -> String,
    unknown: &str,
) -> String {
    let (mut text, mut seen) = ("switch (value) {\n".to_owned(), HashSet::new());
    for (value, own_name) in enumeration.values.iter().zip(values) {
        if !value.derived && seen.insert(value.value) {
            text += &format!("case {name}::{own_name}: return {};\n", answer(value));
        }
    }
    text + &format!("default: return {unknown};\n}}")
}
