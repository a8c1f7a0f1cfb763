//! An input, whether a parameter or a field, as the safe value that an adapter sees.

use super::kind_of;
use crate::model::{Api, Expr, Member, Primitive, Type, TypeId, TypeKind};
use crate::plan::{Length, Shape, Siblings, Size};

pub enum Seen<'a> {
    /// The object behind a handle of this kind.
    Object(TypeId),
    Truth,
    Text,
    Address,
    Opaque,
    Reference(&'a Type),
    Callback {
        id: TypeId,
        data: Option<&'a Member>,
    },
    /// A value that holds no pointer.
    Plain,
    /// A struct that holds pointers, behind accessors.
    View,
    Objects(TypeId, Size),
    Slice(Size),
    /// An array of arrays of `item`, whose `lengths` are an array of `lengths_size`.
    Slices {
        item: &'a Type,
        size: Size,
        lengths: &'a Member,
        lengths_size: Size,
    },
    /// As C has it, so that only `unsafe` code can follow it.
    Raw,
}

impl Seen<'_> {
    /// Whether it refers to the caller's memory.
    pub fn borrows(&self) -> bool {
        use Seen::*;
        matches!(self, Object(_) | Text | Reference(_) | View | Objects(..) | Slice(_) | Slices { .. })
    }

    pub fn has_objects(&self) -> bool {
        matches!(self, Self::Object(_) | Self::Objects(..))
    }
}

/// Whether a value of this type holds no pointer, so that Rust can use it as it is.
pub fn is_plain(api: &Api, ty: &Type) -> bool {
    match ty {
        Type::Primitive(_) => true,
        Type::Array { of, .. } => is_plain(api, of),
        Type::Named(id) => match &api[*id].kind {
            TypeKind::Alias(target) => is_plain(api, target),
            TypeKind::Enum(_) => true,
            TypeKind::Struct(structure) => {
                structure.fields.iter().all(|field| !field.is_indirect() && is_plain(api, &field.ty))
            }
            _ => false,
        },
        _ => false,
    }
}

pub fn is_truth(api: &Api, ty: &Type) -> bool {
    *api.unaliased(ty) == Type::Primitive(Primitive::Bool8)
}

/// Whether some type has the layout of `ty` and is safe to read: a plain value, or a struct's view.
fn is_readable(api: &Api, ty: &Type) -> bool {
    match api.unaliased(ty) {
        Type::Primitive(_) => true,
        Type::Array { of, .. } => is_readable(api, of),
        Type::Named(id) => matches!(api[*id].kind, TypeKind::Enum(_) | TypeKind::Struct(_)),
        _ => false,
    }
}

impl<'a> Siblings<'a> {
    pub fn seen(self, member: &'a Member) -> Seen<'a> {
        match self.shape(member) {
            Shape::Input => self.seen_alone(member),
            Shape::Callback { id, data } => Seen::Callback { id, data },
            Shape::Items { length, lengths } => self.seen_array(member, length, lengths).unwrap_or(Seen::Raw),
            _ => Seen::Raw,
        }
    }

    /// An optional array needs no `Option` when it has a count of its own: absent is then the same as empty.
    pub fn is_bare_slice(self, array: &'a Member) -> bool {
        !array.optional || (array.ty != Type::Bytes && self.own_count(array).is_some())
    }

    /// The input that is the length of `array`, and of nothing that reaches the adapter alongside it.
    pub(super) fn own_count(self, array: &'a Member) -> Option<&'a Member> {
        let count = self.count(array)?;
        let mut arrays = self.arrays_counted_by(count);
        let is_alone = arrays.next().is_some_and(|first| first.name == array.name) && arrays.next().is_none();
        is_alone.then_some(count)
    }

    /// The arrays that reach the adapter alongside `count` and have it as their length.
    pub(super) fn arrays_counted_by(self, count: &'a Member) -> impl Iterator<Item = &'a Member> {
        self.members.iter().filter(move |array| {
            array.len.as_ref().and_then(Expr::as_member) == Some(&count.name)
                && self.bundle(array) == self.bundle(count)
        })
    }

    fn seen_alone(self, member: &'a Member) -> Seen<'a> {
        let api = self.api;
        if let Some(kind) = kind_of(api, &member.ty) {
            return Seen::Object(kind);
        }
        match api.unaliased(&member.ty) {
            Type::Primitive(Primitive::Bool8) => Seen::Truth,
            Type::String => Seen::Text,
            Type::Pointer { to, .. } if **to == Type::Primitive(Primitive::Char) => Seen::Text,
            Type::Address { .. } => Seen::Address,
            Type::Opaque { .. } => Seen::Opaque,
            Type::Pointer { to, .. } if is_readable(api, to) => Seen::Reference(to),
            ty if is_plain(api, ty) => Seen::Plain,
            ty if is_readable(api, ty) => Seen::View,
            _ => Seen::Raw,
        }
    }

    fn seen_array(self, array: &'a Member, length: Length, lengths: Option<&'a Member>) -> Option<Seen<'a>> {
        let api = self.api;
        let size = length.size(api)?;
        if let Some(kind) = kind_of(api, &array.ty) {
            return Some(Seen::Objects(kind, size));
        }
        match (api.unaliased(&array.ty), lengths) {
            (Type::Pointer { to: item, .. }, Some(lengths)) => {
                let are_sizes = *api.unaliased(&lengths.ty) == Type::Primitive(Primitive::Usize);
                let lengths_size = Size::of(api, lengths.len.as_ref()?)?;
                let fits = are_sizes && self.is_bare_slice(array) && is_readable(api, item);
                fits.then_some(Seen::Slices { item, size, lengths, lengths_size })
            }
            (Type::Bytes | Type::Address { .. }, _) => Some(Seen::Slice(size)),
            (ty, _) => is_readable(api, ty).then_some(Seen::Slice(size)),
        }
    }
}
