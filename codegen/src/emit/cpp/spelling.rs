//! C's types, spelt so that no name of the wrapper's hides them, and so that a name can follow them.

use super::code::declare;
use crate::model::{Api, CType, Member, Primitive, TypeId};

pub fn primitive(primitive: Primitive) -> String {
    let name = primitive.c_name();
    if name.ends_with("_t") { format!("std::{name}") } else { name.to_owned() }
}

pub fn named(api: &Api, id: TypeId) -> String {
    format!("::{}", api[id].item.c_name)
}

pub fn member(api: &Api, member: &Member) -> String {
    c_type(api, &member.c_type())
}

pub fn c_type(api: &Api, ty: &CType) -> String {
    match ty {
        CType::Void => "void".to_owned(),
        CType::Primitive(of) => primitive(*of),
        CType::Named(id) => named(api, *id),
        CType::Pointer { to, mutable: true } => declare(&c_type(api, to), "*"),
        CType::Pointer { to, mutable: false } => declare(&constant(&c_type(api, to)), "*"),
        CType::Array { of, len, .. } => format!("detail::Array<{}, {len}>", c_type(api, of)),
    }
}

/// `ty` made `const`.
pub fn constant(ty: &str) -> String {
    if ty.ends_with('*') { format!("{ty}const") } else { format!("const {ty}") }
}

/// A reference to a `ty` that is only read.
pub fn reference(ty: &str) -> String {
    format!("{} &", constant(ty))
}
