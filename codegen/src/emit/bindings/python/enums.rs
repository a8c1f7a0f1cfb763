//! Constants, enums and flags.

use super::syntax::{self, docstring, ident};
use crate::model::{ConstantValue, Enumerator, Item, TypeId};
use crate::plan::Plan;
use serde::Serialize;

pub const TEMPLATE: &str = include_str!("../../../../templates/python/enums.py.tera");

#[derive(Serialize)]
pub struct View {
    exports: String,
    constants: Vec<Constant>,
    enums: Vec<Enum>,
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
    let constant = |(name, constant): &(String, &crate::model::Constant)| Constant {
        name: ident(name),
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
            members: enumeration.values.iter().map(member).collect(),
        })
    };
    let constants: Vec<_> = plan.constants.iter().map(constant).collect();
    let enums: Vec<_> = plan.api.type_ids().filter_map(enumeration).collect();
    let exports = syntax::exports(constants.iter().map(|it| &it.name).chain(enums.iter().map(|it| &it.name)));
    View { exports, constants, enums }
}

fn member(value: &Enumerator) -> String {
    // Python keeps `_name_` for the enum itself.
    let name = ident(&value.item.name);
    let name = if name.starts_with('_') && name.ends_with('_') { name + "_" } else { name };
    format!("    {name} = {}\n{}", value.value as u32, docstring(&described(&value.item), 4))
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
