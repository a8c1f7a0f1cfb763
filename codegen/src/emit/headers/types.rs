//! Types, as the template lays them out.

use super::{deprecation, item_comment};
use crate::emit::c::{self, Comment};
use crate::emit::describe;
use crate::model::{
    Api, CType, Enum, Enumerator, EnumeratorId, Member, Role, Struct, TypeDef, TypeKind, names,
};
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum TypeView<'a> {
    Typedef {
        comment: String,
        declaration: String,
    },
    Enum {
        comment: String,
        name: &'a str,
        deprecation: String,
        values: Vec<Line>,
        /// The enumerator that keeps it 32 bits wide.
        widener: String,
        flags: Option<FlagsView<'a>>,
    },
    Record {
        comment: String,
        keyword: Option<&'static str>,
        name: &'a str,
        fields: Vec<Line>,
        /// The name and the value of its initialiser macro.
        initialiser: Option<(String, String)>,
    },
}

/// An enumerator or a field, below its comment.
#[derive(Serialize)]
pub struct Line {
    comment: String,
    code: String,
}

#[derive(Serialize)]
pub struct FlagsView<'a> {
    name: &'a str,
    mask: &'a str,
    refused: String,
}

pub fn view<'a>(api: &'a Api, definition: &'a TypeDef) -> TypeView<'a> {
    let (name, deprecation) = (definition.item.c_name.as_str(), deprecation(api, &definition.item));
    let mut comment = item_comment(&definition.item);
    let declaration = match &definition.kind {
        TypeKind::Alias(target) => c::declare(api, &target.c_type(), name),
        TypeKind::Handle(_) => format!("struct {name}_ *{name}"),
        TypeKind::Callback(callback) => {
            super::functions::describe_params(api, &callback.params, &mut comment);
            let params = c::params(api, &callback.params).join(", ");
            let returns = callback.returns.as_ref().map_or(CType::Void, |ty| ty.c_type());
            c::declare(api, &returns, &format!("(*{name})({params})"))
        }
        TypeKind::Enum(enumeration) => return enum_view(api, definition, enumeration),
        TypeKind::Struct(_) | TypeKind::Union(_) => return record_view(api, definition),
    };
    TypeView::Typedef { comment: comment.render(0), declaration: declaration + &deprecation }
}

fn enum_view<'a>(api: &Api, definition: &'a TypeDef, enumeration: &'a Enum) -> TypeView<'a> {
    let item = &definition.item;
    let name = enumeration.flags.as_ref().map_or(&item.c_name, |flags| &flags.bits_c_name);
    let value = |value: &Enumerator| {
        let mut comment = item_comment(&value.item);
        if let Some(answer) = &value.answer {
            let caveat = if value.optional { ", if the adapter has an answer" } else { "" };
            comment.command("returns", &format!("`{}`{caveat}", describe::answer(api, answer)));
        }
        let number = match value.value {
            // An enumerator is an `int`.
            high @ 0x8000_0000.. => format!("(int){high:#x}u"),
            small @ ..0 => small.to_string(),
            small @ ..0x1000 if enumeration.flags.is_none() => small.to_string(),
            bits => format!("{bits:#x}"),
        };
        let code = format!("{}{} = {number}", value.item.c_name, deprecation(api, &value.item));
        Line { comment: comment.render(4), code }
    };
    TypeView::Enum {
        comment: item_comment(item).render(0),
        name,
        deprecation: deprecation(api, item),
        values: enumeration.values.iter().map(value).collect(),
        widener: names::widener_c_name(name),
        flags: enumeration.flags.as_ref().map(|flags| FlagsView {
            name: &item.c_name,
            mask: &flags.mask_c_name,
            refused: format!("{:#010x}", !flags.accepted),
        }),
    }
}

pub fn keyword(definition: &TypeDef) -> Option<&'static str> {
    match definition.kind {
        TypeKind::Struct(_) => Some("struct"),
        TypeKind::Union(_) => Some("union"),
        _ => None,
    }
}

fn record_view<'a>(api: &Api, definition: &'a TypeDef) -> TypeView<'a> {
    let name = &definition.item.c_name;
    let field = |field: &Member| Line {
        comment: Comment::new(&describe::member(api, field)).render(4),
        code: c::declare(api, &field.c_type(), &c::ident(&field.name)),
    };
    let structure = definition.as_struct();
    let mut comment = item_comment(&definition.item);
    for &chain in structure.iter().flat_map(|structure| &structure.extends) {
        comment.command("note", &format!("It may be added to the chain of `{}`.", api[chain].item.c_name));
    }
    for rule in structure.iter().flat_map(|structure| &structure.rules) {
        comment
            .command("note", &format!("Refused with `{}` if `{}`.", api[rule.result].item.c_name, rule.text));
    }
    let tagged = structure.filter(|structure| structure.tag.is_some());
    TypeView::Record {
        comment: comment.render(0),
        keyword: keyword(definition),
        name,
        fields: definition.fields().iter().map(field).collect(),
        initialiser: tagged.map(|structure| (names::initialiser_c_name(name), initialiser(api, structure))),
    }
}

/// Every field is given, since neither language lets one be left out without a warning.
fn initialiser(api: &Api, structure: &Struct) -> String {
    let values: Vec<_> =
        structure.fields.iter().map(|field| initial_value(api, field, structure.tag)).collect();
    format!("{{{}}}", values.join(", "))
}

/// Zero, or the `tag` of the struct that has the field.
pub fn initial_value(api: &Api, field: &Member, tag: Option<EnumeratorId>) -> String {
    match (field.role, tag) {
        (Some(Role::Tag), Some(tag)) => api[tag].item.c_name.clone(),
        _ => zero(api, &field.c_type()),
    }
}

fn zero(api: &Api, ty: &CType) -> String {
    match ty {
        CType::Void | CType::Primitive(_) => "0".to_owned(),
        CType::Pointer { .. } => "NULL".to_owned(),
        CType::Array { of, .. } => format!("{{{}}}", zero(api, of)),
        CType::Named(id) => match &api[*id].kind {
            TypeKind::Alias(target) => zero(api, &target.c_type()),
            TypeKind::Handle(_) | TypeKind::Callback(_) => "NULL".to_owned(),
            TypeKind::Enum(Enum { flags: Some(_), .. }) => "0".to_owned(),
            TypeKind::Enum(_) => format!("({})0", api[*id].item.c_name),
            TypeKind::Struct(structure) => initialiser(api, structure),
            TypeKind::Union(members) => {
                format!("{{{}}}", members.first().map(|first| zero(api, &first.c_type())).unwrap_or_default())
            }
        },
    }
}
