//! The types that a binding has a form of its own for.

use super::life::{Life, Lives};
use super::{copies, globals, namer};
use crate::model::names::snake;
use crate::model::{Api, Member, Ownership, Primitive, Role, Type, TypeId, TypeKind};
use std::collections::HashMap;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Value {
    Number(Primitive),
    /// An enum, or a set of flags.
    Enum(TypeId),
    /// Of numbers or enums.
    Array(Box<Value>, u64),
    Struct(TypeId),
    /// A received struct that holds pointers, as a copy of all that they point to.
    Copied(TypeId),
    Handle(TypeId),
    /// A received handle that has one owner, who is not the caller.
    Lent(TypeId),
    Address {
        mutable: bool,
    },
    /// Text that ends with a NUL.
    Text,
    /// Text in a struct that points to it and has its length.
    View(TypeId),
    /// Text in an array of this many characters, of which one is the NUL.
    Chars(u64),
}

/// What a binding knows of each type.
#[derive(Clone)]
pub struct Types<'a> {
    pub api: &'a Api,
    /// By their ids.
    pub names: Vec<String>,
    /// It offers only the forms that the first release of Tenon had: see [`super::former`].
    pub(super) is_former: bool,
    pub(super) lives: Lives<'a>,
    /// The structs that can be received as a copy, each with the name of that.
    pub(super) copies: HashMap<TypeId, String>,
    /// The kinds of handle in each namespace, with their names in snake case.
    pub(super) handles: HashMap<&'a str, Vec<(TypeId, String)>>,
}

impl<'a> Types<'a> {
    pub fn new(api: &'a Api) -> Self {
        let mut handles: HashMap<_, Vec<_>> = HashMap::new();
        for kind in api.type_ids().filter(|id| api[*id].as_handle().is_some()) {
            let item = &api[kind].item;
            handles.entry(api[item.topic].namespace.as_str()).or_default().push((kind, snake(&item.name)));
        }
        let (names, lives) = (globals::types(api), Lives::new(api));
        let mut types = Self { api, names, is_former: false, lives, copies: HashMap::new(), handles };
        copies::find(&mut types);
        types
    }

    pub fn handles_in(&self, namespace: &str) -> &[(TypeId, String)] {
        self.handles.get(namespace).map_or(&[], Vec::as_slice)
    }

    pub fn name(&self, id: TypeId) -> String {
        self.names[id.0].clone()
    }

    /// The name of the type of a [`Value::Copied`].
    pub fn copy_name(&self, id: TypeId) -> String {
        self.copies[&id].clone()
    }

    pub(super) fn owner(&self, id: TypeId) -> namer::Owner<'_> {
        namer::Owner { name: &self.names[id.0], c_name: &self.api[id].item.c_name }
    }

    /// The form of a `ty` that the caller gives.
    pub fn given(&self, ty: &Type) -> Option<Value> {
        let is_char = |ty: &Type| *ty == Type::Primitive(Primitive::Char);
        match self.api.unaliased(ty) {
            Type::String => Some(Value::Text),
            Type::Pointer { to, mutable } if is_char(to) && (*mutable || !self.is_former) => {
                Some(Value::Text)
            }
            Type::Array { of, len: len @ 1.., .. } if is_char(self.api.unaliased(of)) && !self.is_former => {
                Some(Value::Chars(*len))
            }
            Type::Named(id) if self.is_view(*id) => Some(Value::View(*id)),
            ty => self.item(ty),
        }
    }

    /// The form of a `ty` that has C's layout, so that it can be passed by pointer as it lies in memory.
    pub fn item(&self, ty: &Type) -> Option<Value> {
        Some(match self.api.unaliased(ty) {
            Type::Primitive(primitive) => Value::Number(*primitive),
            Type::Bytes => Value::Number(Primitive::U8),
            Type::Address { mutable } | Type::Opaque { mutable } => Value::Address { mutable: *mutable },
            Type::Array { of, len: len @ 1.., .. } => {
                Value::Array(Box::new(self.item(of).filter(Value::is_bits)?), *len)
            }
            Type::Named(id) => match self.api[*id].kind {
                TypeKind::Enum(_) => Value::Enum(*id),
                TypeKind::Struct(_) if self.is_record(*id) => Value::Struct(*id),
                TypeKind::Handle(_) => Value::Handle(*id),
                _ => return None,
            },
            Type::String | Type::Array { .. } | Type::Pointer { .. } | Type::List(_) => return None,
        })
    }

    /// The form of a `ty` that the caller receives.
    pub fn received(&self, ty: &Type, owns: Ownership) -> Option<Value> {
        self.as_received(self.given(ty)?, owns)
    }

    /// The form of each `ty` in an array that the callee fills.
    pub fn received_item(&self, ty: &Type, owns: Ownership) -> Option<Value> {
        match self.given(ty)? {
            Value::Chars(_) | Value::View(_) => self.item(ty),
            value => self.as_received(value, owns),
        }
    }

    fn as_received(&self, value: Value, owns: Ownership) -> Option<Value> {
        match value {
            Value::Handle(kind)
                if owns != Ownership::New && matches!(self.life(kind), Life::Unique { .. }) =>
            {
                Some(Value::Lent(kind))
            }
            Value::Struct(id) if !self.stands_alone(id) => self.copied(id),
            value => Some(value),
        }
    }

    pub(super) fn copied(&self, id: TypeId) -> Option<Value> {
        (self.copies.contains_key(&id) && !self.is_former).then_some(Value::Copied(id))
    }

    /// Whether it is a struct that the bindings have a type for: its fields are known, and it is no text.
    pub fn is_record(&self, id: TypeId) -> bool {
        self.api[id].as_struct().is_some() && !self.api[id].storage.is_opaque && !self.is_view(id)
    }

    fn is_view(&self, id: TypeId) -> bool {
        self.api[id].as_struct().is_some_and(|structure| structure.view.is_some())
    }

    /// Whether a struct or a union holds a pointer, be it only that of a chain.
    pub fn borrows(&self, id: TypeId) -> bool {
        self.api[id].fields().iter().any(|field| self.has_pointer(field, true))
    }

    /// Whether a struct or a union holds no pointer but that of a chain.
    pub fn stands_alone(&self, id: TypeId) -> bool {
        !self.api[id].fields().iter().any(|field| self.has_pointer(field, false))
    }

    pub fn has_pointer(&self, field: &Member, count_chains: bool) -> bool {
        if field.role == Some(Role::Next) {
            return count_chains;
        }
        let mut ty = self.api.unaliased(&field.ty);
        while let Type::Array { of, len, .. } = ty {
            // The items of a flexible array lie outside the struct.
            if *len == 0 {
                return true;
            }
            ty = self.api.unaliased(of);
        }
        let inner = self.api.definition(ty).map_or(&[][..], |definition| definition.fields());
        field.is_indirect()
            || self.api.is_pointer(ty)
            || inner.iter().any(|field| self.has_pointer(field, count_chains))
    }

    pub fn is_data(&self, member: &Member) -> bool {
        !member.is_indirect() && matches!(self.api.unaliased(&member.ty), Type::Opaque { .. })
    }
}

impl Value {
    /// Whether the binding's form is the same as C's, whatever the bits.
    pub fn is_bits(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Enum(_) | Self::Array(..))
            && *self != Self::Number(Primitive::Bool8)
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Self::Text | Self::View(_) | Self::Chars(_))
    }
}
