//! Types, as the template lays them out.

use super::initialisers::initialiser;
use super::{deprecation, item_comment};
use crate::emit::c::{self, Comment};
use crate::emit::describe;
use crate::model::{
    Api, CType, Enum, EnumStyle, Enumerator, Member, Type, TypeDef, TypeId, TypeKind, c_text, names,
};
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum TypeView<'a> {
    Typedef {
        comment: String,
        declaration: String,
    },
    Widened {
        comment: String,
        name: &'a str,
        deprecation: String,
        values: Vec<Line>,
        /// The enumerator that keeps it 32 bits wide.
        widener: String,
        flags: Option<FlagsView<'a>>,
    },
    /// An `enum` with nothing added.
    Enum {
        comment: String,
        /// The typedef of its integer, which comes first.
        integer: Option<String>,
        head: String,
        values: Vec<Line>,
        /// The name that its own typedef gives it.
        name: Option<String>,
    },
    /// Values that each have a declaration of their own.
    Values {
        comment: String,
        integer: Option<String>,
        values: Vec<Line>,
    },
    Record {
        comment: String,
        head: String,
        fields: Vec<Line>,
        attributes: String,
        name: String,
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

/// What comes before all definitions, so that any can point to a struct or a union.
pub fn forward(api: &Api, definition: &TypeDef) -> Option<String> {
    if definition.spelling.header.is_some() {
        return None;
    }
    match &definition.spelling.typedef {
        Some(_) if definition.is_record() => {
            let comment = if is_never_defined(definition) {
                item_comment(&definition.item).render(0)
            } else {
                String::new()
            };
            Some(format!("{comment}typedef {};", typedef(api, definition)?))
        }
        Some(_) => None,
        None if definition.is_record() => Some(c_text::tagged(definition)? + ";"),
        None => Some(c_text::own_struct(definition)? + ";"),
    }
}

/// Whether C99 or C++17 may lack a way to declare it.
pub fn is_extension(definition: &TypeDef) -> bool {
    let is_odd = |field: &Member| {
        field.bits.is_some() || field.is_anonymous || matches!(field.ty, Type::Array { len: 0, .. })
    };
    let is_plain_enum = definition.as_enum().is_some_and(|enumeration| enumeration.style == EnumStyle::Enum);
    is_plain_enum || definition.storage.size == Some(0) || definition.fields().iter().any(is_odd)
}

fn is_never_defined(record: &TypeDef) -> bool {
    record.storage.is_opaque && record.storage.size.is_none()
}

/// What follows the word `typedef`, if it has one.
fn typedef(api: &Api, definition: &TypeDef) -> Option<String> {
    let name = definition.spelling.typedef.as_ref()?;
    Some(c_text::written_out(api, definition, name) + &deprecation(api, &definition.item))
}

/// `None` for a type that another header declares, or that is written out where it is used.
pub fn view(api: &Api, id: TypeId) -> Option<TypeView<'_>> {
    let definition = &api[id];
    if definition.spelling.header.is_some() || definition.spelling.is_internal {
        return None;
    }
    let mut comment = item_comment(&definition.item);
    match &definition.kind {
        TypeKind::Alias(_) | TypeKind::Handle(_) => {}
        TypeKind::Callback(callback) => {
            super::functions::describe_params(api, &callback.params, &mut comment)
        }
        TypeKind::Enum(enumeration) => return Some(enum_view(api, id, enumeration)),
        TypeKind::Struct(_) | TypeKind::Union(_) => return record_view(api, definition),
    }
    Some(TypeView::Typedef { comment: comment.render(0), declaration: typedef(api, definition)? })
}

fn enum_view<'a>(api: &'a Api, id: TypeId, enumeration: &'a Enum) -> TypeView<'a> {
    let definition = &api[id];
    let item = &definition.item;
    let comment = item_comment(item).render(0);
    let values = enumeration.values.iter().map(|value| value_line(api, id, enumeration, value)).collect();
    match enumeration.style {
        EnumStyle::Widened => {
            let name = enumeration.flags.as_ref().map_or(&item.c_name, |flags| &flags.bits_c_name);
            let flags = enumeration.flags.as_ref().map(|flags| FlagsView {
                name: &item.c_name,
                mask: &flags.mask_c_name,
                refused: format!("{:#010x}", !flags.accepted),
            });
            let (deprecation, widener) = (deprecation(api, item), names::widener_c_name(name));
            TypeView::Widened { comment, name, deprecation, values, widener, flags }
        }
        EnumStyle::Enum if enumeration.grows_to_fit() => TypeView::Enum {
            comment,
            integer: None,
            head: c_text::tagged(definition).unwrap_or_else(|| "enum".to_owned()),
            values,
            name: definition
                .spelling
                .typedef
                .as_ref()
                .map(|name| format!("{name}{}", deprecation(api, item))),
        },
        EnumStyle::Enum if !enumeration.values.is_empty() => TypeView::Enum {
            comment,
            integer: typedef(api, definition),
            head: "enum".to_owned(),
            values,
            name: None,
        },
        _ => TypeView::Values { comment, integer: typedef(api, definition), values },
    }
}

fn value_line(api: &Api, id: TypeId, enumeration: &Enum, value: &Enumerator) -> Line {
    let mut comment = item_comment(&value.item);
    if let Some(answer) = &value.answer {
        let caveat = match api.library {
            _ if !value.optional => "",
            Some(_) => ", if the library has an answer",
            None => ", if the adapter has an answer",
        };
        comment.command("returns", &format!("`{}`{caveat}", describe::answer(api, answer)));
    }
    let (name, deprecation) = (&value.item.c_name, deprecation(api, &value.item));
    let number = number(enumeration, value);
    match enumeration.style {
        EnumStyle::Widened | EnumStyle::Enum => {
            Line { comment: comment.render(4), code: format!("{name}{deprecation} = {number}") }
        }
        EnumStyle::Defines if number.starts_with('-') => {
            Line { comment: comment.render(0), code: format!("#define {name} ({number})") }
        }
        EnumStyle::Defines => Line { comment: comment.render(0), code: format!("#define {name} {number}") },
        EnumStyle::Constants => {
            let declaration = c::declare(api, &CType::Named(id), name);
            Line {
                comment: comment.render(0),
                code: format!("static const {declaration}{deprecation} = {number};"),
            }
        }
    }
}

fn number(enumeration: &Enum, value: &Enumerator) -> String {
    let is_widened = enumeration.style == EnumStyle::Widened;
    match if is_widened { value.value.into() } else { enumeration.number(value) } {
        // An enumerator is an `int`.
        high @ 0x8000_0000.. if is_widened => format!("(int){high:#x}u"),
        lowest if lowest == i64::MIN.into() => "INT64_MIN".to_owned(),
        lowest if lowest == i32::MIN.into() && !is_widened => "INT32_MIN".to_owned(),
        small @ ..0 => small.to_string(),
        small @ ..0x1000 if enumeration.flags.is_none() => small.to_string(),
        bits => format!("{bits:#x}"),
    }
}

fn record_view<'a>(api: &Api, definition: &'a TypeDef) -> Option<TypeView<'a>> {
    let head = c_text::tagged(definition).filter(|_| !is_never_defined(definition))?;
    let mut fields = Vec::new();
    for (index, code) in c_text::fields(api, definition).into_iter().enumerate() {
        let doc = definition.fields().get(index).map(|field| describe::member(api, field));
        fields.push(Line { comment: Comment::new(&doc.unwrap_or_default()).render(4), code });
    }
    let structure = definition.as_struct();
    let mut comment = item_comment(&definition.item);
    for &chain in structure.iter().flat_map(|structure| &structure.extends) {
        comment.command("note", &format!("It may be added to the chain of `{}`.", api[chain].item.c_name));
    }
    for rule in structure.iter().flat_map(|structure| &structure.rules) {
        comment
            .command("note", &format!("Refused with `{}` if `{}`.", api[rule.result].item.c_name, rule.text));
    }
    let initialiser = definition.initialiser_c_name(api).map(|name| (name, initialiser(api, definition)));
    let attributes = c_text::attributes(definition);
    let name = definition.spelling.typedef.clone().unwrap_or_else(|| head.clone());
    Some(TypeView::Record { comment: comment.render(0), head, fields, attributes, name, initialiser })
}
