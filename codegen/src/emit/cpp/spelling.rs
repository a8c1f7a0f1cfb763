//! C's types, spelt so that no name of the wrapper's hides them, and so that a name can follow them.

use super::code::declare;
use crate::model::{
    Api, ExactType, Function, Member, Primitive, Type, TypeDef, TypeId, TypeKind, c_text, keywords, names,
};

pub fn primitive(primitive: Primitive) -> String {
    let name = primitive.c_name();
    if name.ends_with("_t") { format!("std::{name}") } else { name.to_owned() }
}

pub fn named(api: &Api, id: TypeId) -> String {
    let definition = &api[id];
    match (&definition.spelling.typedef, c_text::tagged(definition)) {
        (Some(name), _) if definition.spelling.is_function => format!("::{name} *"),
        // What C has a typedef for, such as `wchar_t`, C++ may have built in.
        (Some(name), _) if keywords::is_c(name) => name.clone(),
        (Some(name), _) => format!("::{name}"),
        (None, Some(tagged)) => by_its_field(api, id).unwrap_or_else(|| tagged.replacen(' ', " ::", 1)),
        (None, None) => format!("unnamed::{}", stand_in(definition)),
    }
}

/// A library's header may define a tag inside the one struct that holds it, and C++ then finds it only there.
fn by_its_field(api: &Api, id: TypeId) -> Option<String> {
    let mut holders =
        api.type_ids().flat_map(|owner| api[owner].fields().iter().map(move |field| (owner, field)));
    let holds = |(_, field): &(TypeId, &Member)| field.ty == Type::Named(id) && !field.is_indirect();
    let (owner, field) = holders.find(holds).filter(|_| !holders.any(|other| holds(&other)))?;
    let is_named = !field.is_anonymous && !has_keyword_name(field) && field.declared.is_none();
    (is_named && api[id].spelling.header == api[owner].spelling.header && !api[owner].is_anonymous())
        .then(|| format!("decltype(std::declval<{}>().{})", named(api, owner), c_text::member_name(field)))
}

/// Whether C calls it by a keyword of C++, so that a header has some other name for it there.
pub fn has_keyword_name(member: &Member) -> bool {
    member.c_name.as_deref().is_some_and(keywords::is_c)
}

/// A library's header may have a macro of the same name, which the brackets keep out.
pub fn function(api: &Api, function: &Function) -> String {
    let c_name = &function.item.c_name;
    if api.library.is_some() { format!("(::{c_name})") } else { format!("::{c_name}") }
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
    let members = api.types.iter().flat_map(TypeDef::members).filter(|member| has_keyword_name(member));
    let keywords: Vec<_> = members.filter_map(|member| member.c_name.as_deref()).collect();
    let typedef = |definition| {
        let text = format!("typedef {};", c_text::written_out(api, definition, &stand_in(definition)));
        names::replace_words(&text, |word| keywords.contains(&word).then(|| c_text::ident(word)))
    };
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
