//! The values with which structs start.

use crate::model::{Api, CType, EnumStyle, EnumeratorId, Member, Role, TypeDef, TypeKind, c_text};

/// The fields that an initialiser gives. It cannot give padding, or a flexible array.
pub fn given_fields<'a>(api: &'a Api, record: &'a TypeDef) -> impl Iterator<Item = &'a Member> {
    record.fields().iter().filter(|field| !field.is_padding() && !c_text::is_flexible(api, record, field))
}

/// Every field is given, since neither language lets one be left out without a warning.
pub fn initialiser(api: &Api, record: &TypeDef) -> String {
    if record.storage.is_opaque {
        return "{{0}}".to_owned();
    }
    let tag = record.as_struct().and_then(|structure| structure.tag);
    let count = if matches!(record.kind, TypeKind::Union(_)) { 1 } else { usize::MAX };
    let values: Vec<_> =
        given_fields(api, record).take(count).map(|field| initial_value(api, field, tag)).collect();
    format!("{{{}}}", values.join(", "))
}

/// Zero, or the `tag` of the struct that has the field.
pub fn initial_value(api: &Api, field: &Member, tag: Option<EnumeratorId>) -> String {
    match (field.role, tag) {
        (Some(Role::Tag), Some(tag)) => api[tag].item.c_name.clone(),
        _ => zero(api, &field.exact_type().c_type()),
    }
}

fn zero(api: &Api, ty: &CType) -> String {
    match ty {
        CType::Void | CType::Primitive(_) => "0".to_owned(),
        CType::Pointer { .. } => "NULL".to_owned(),
        CType::Array { len: 0, .. } => "{}".to_owned(),
        CType::Array { of, .. } => format!("{{{}}}", zero(api, of)),
        CType::Named(id) => match &api[*id].kind {
            TypeKind::Alias(_) if let Some(declared) = &api[*id].spelling.declared => {
                zero(api, &declared.c_type())
            }
            TypeKind::Alias(target) => zero(api, &target.c_type()),
            TypeKind::Handle(_) | TypeKind::Callback(_) => "NULL".to_owned(),
            TypeKind::Enum(it)
                if it.grows_to_fit() || it.style == EnumStyle::Widened && it.flags.is_none() =>
            {
                format!("({})0", c_text::declare(api, ty, ""))
            }
            TypeKind::Enum(_) => "0".to_owned(),
            TypeKind::Struct(_) | TypeKind::Union(_) => initialiser(api, &api[*id]),
        },
    }
}
