//! Constants, enums and flags.

use super::syntax::{self, docstring, ident};
use crate::model::{self, ConstantValue, Enumerator, Item, TypeId};
use crate::plan::Plan;
use serde::Serialize;
use std::collections::HashSet;

pub const TEMPLATE: &str = include_str!("../../../../templates/python/enums.py.tera");

/// What every value of an enum has already, as an integer or as a member.
#[rustfmt::skip]
const INHERITED: &[&str] = &[
    "as_integer_ratio", "bit_count", "bit_length", "conjugate", "denominator", "from_bytes", "imag",
    "is_integer", "mro", "name", "numerator", "real", "to_bytes", "value",
];

#[derive(Serialize)]
pub struct View {
    exports: String,
    constants: Vec<Constant>,
    enums: Vec<Enum>,
    aliases: Vec<String>,
}

#[derive(Serialize)]
struct Constant {
    name: String,
    value: String,
    doc: String,
}

#[derive(Serialize)]
struct Enum {
    name: String,
    is_flags: bool,
    doc: String,
    members: String,
}

pub fn view(plan: &Plan) -> View {
    let classes = plan.api.type_ids().filter(|id| super::has_class(plan, *id));
    let classes: HashSet<_> = classes.map(|id| &plan.types.names[id.0]).collect();
    let constant = |(name, constant): &(String, &model::Constant)| Constant {
        name: if classes.contains(name) { format!("{name}_") } else { ident(name) },
        value: match &constant.value {
            ConstantValue::Integer(_) => constant.integer().unwrap_or_default().to_string(),
            ConstantValue::Float(bits) => format!("float(\"{:?}\")", f64::from_bits(*bits)),
            ConstantValue::Pointer(address) => address.cast_unsigned().to_string(),
            ConstantValue::Text(text) => syntax::string(text),
        },
        doc: docstring(&described(&constant.item), 0),
    };
    let enumeration = |id: TypeId| {
        let (item, enumeration) = (&plan.api[id].item, plan.api[id].as_enum()?);
        Some(Enum {
            name: plan.types.name(id),
            is_flags: enumeration.flags.is_some(),
            doc: docstring(&with_c_name(item), 4),
            members: enumeration.values.iter().map(|value| member(enumeration, value)).collect(),
        })
    };
    let constants: Vec<_> = plan.constants.iter().map(constant).collect();
    let enums: Vec<_> = plan.api.type_ids().filter_map(enumeration).collect();
    let (alias_names, aliases) = super::aliases(plan, true);
    let names = constants.iter().map(|it| &it.name).chain(enums.iter().map(|it| &it.name));
    View { exports: syntax::exports(names.chain(&alias_names)), constants, enums, aliases }
}

fn member(enumeration: &model::Enum, value: &Enumerator) -> String {
    let mut name = ident(&value.item.name);
    // Python keeps `_name_` for the enum itself.
    if name.starts_with('_') && name.ends_with('_') || INHERITED.contains(&name.as_str()) {
        name.push('_');
    }
    let number =
        if enumeration.flags.is_some() { enumeration.bits(value).into() } else { enumeration.number(value) };
    format!("    {name} = {number}\n{}", docstring(&described(&value.item), 4))
}

pub fn with_c_name(item: &Item) -> String {
    format!("{}\n\nIn C, `{}`.", described(item), item.c_name)
}

fn described(item: &Item) -> String {
    match &item.deprecated {
        Some(advice) => format!("{}\n\nDeprecated: {advice}", item.doc),
        None => item.doc.clone(),
    }
}
