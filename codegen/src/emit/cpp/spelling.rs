//! C's types, spelt so that no name of the wrapper's hides them, and so that a name can follow them.

use super::code::declare;
use crate::model::{Api, ExactType, Member, Primitive, Type, TypeDef, TypeId, TypeKind, c_text};

pub fn primitive(primitive: Primitive) -> String {
    let name = primitive.c_name();
    if name.ends_with("_t") { format!("std::{name}") } else { name.to_owned() }
}

pub fn named(api: &Api, id: TypeId) -> String {
    let definition = &api[id];
    match (&definition.spelling.typedef, c_text::tagged(definition)) {
        (Some(name), _) if definition.spelling.is_function => format!("::{name} *"),
        (Some(name), _) => format!("::{name}"),
        (None, Some(tagged)) => tagged.replacen(' ', " ::", 1),
        (None, None) => format!("unnamed::{}", stand_in(definition)),
    }
}

/// The ending keeps it from hiding a name that a later one uses.
fn stand_in(definition: &TypeDef) -> String {
    format!("{}_c", definition.item.c_name)
}

/// A typedef for each type that C writes out wherever it is used.
pub fn unnamed_types(api: &Api) -> Vec<String> {
    let unnamed = api.types.iter().filter(|each| {
        each.spelling.typedef.is_none() && !each.spelling.is_internal && c_text::tagged(each).is_none()
    });
    let typedef =
        |definition| format!("typedef {};", c_text::written_out(api, definition, &stand_in(definition)));
    unnamed.map(typedef).collect()
}

/// Whether `ty` is an anonymous struct or union, so that [`named`] gives another type of the same layout.
pub fn is_stand_in(api: &Api, ty: &Type) -> bool {
    api.definition(ty).is_some_and(|definition| definition.is_record() && definition.is_anonymous())
}

/// The type that C declares for it.
pub fn member(api: &Api, member: &Member) -> String {
    match member.exact_type() {
        // As a variable or a parameter of ours it may change.
        ExactType::Const(ty) => exact(api, &ty),
        ty => exact(api, &ty),
    }
}

/// The type of its value, without the pointer that makes it an output.
pub fn value_of(api: &Api, member: &Member) -> String {
    exact(api, &ExactType::from(&member.ty.c_type()))
}

pub fn exact(api: &Api, ty: &ExactType) -> String {
    match ty {
        ExactType::Void => "void".to_owned(),
        ExactType::VaList => "std::va_list".to_owned(),
        ExactType::Verbatim(text) => text.clone(),
        ExactType::Primitive(of) => primitive(*of),
        ExactType::Named(id) => named(api, *id),
        ExactType::Pointer(to) => declare(&exact(api, to), "*"),
        ExactType::Array { of, len: 0, .. } => format!("detail::OpenArray<{}>", exact(api, of)),
        ExactType::Array { of, len, .. } => format!("detail::Array<{}, {len}>", exact(api, of)),
        ExactType::Const(ty) => constant(&exact(api, ty)),
        ExactType::Volatile(ty) => qualified("volatile", &exact(api, ty)),
    }
}

/// Whether C may declare it as another type than the plan sees, by a `c_type` of its own or of an alias.
pub fn is_retyped(api: &Api, member: &Member) -> bool {
    let mut ty = &member.ty;
    while let Type::Named(id) = ty
        && let TypeKind::Alias(target) = &api[*id].kind
    {
        if api[*id].spelling.declared.is_some() {
            return true;
        }
        ty = target;
    }
    member.declared.is_some()
}

pub fn constant(ty: &str) -> String {
    qualified("const", ty)
}

fn qualified(qualifier: &str, ty: &str) -> String {
    let is_pointer = ty.trim_end_matches("const").trim_end_matches("volatile").ends_with('*');
    if is_pointer { declare(ty, qualifier) } else { format!("{qualifier} {ty}") }
}

/// A reference to a `ty` that is only read.
pub fn reference(ty: &str) -> String {
    format!("{} &", constant(ty))
}
