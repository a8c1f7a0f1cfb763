//! The types that a binding has a form of its own for.

use super::{globals, namer};
use crate::model::names::snake;
use crate::model::{
    Api, Callback, Direction, Function, Member, Ownership, Primitive, Role, Type, TypeId, TypeKind,
};
use std::collections::HashMap;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Value {
    Number(Primitive),
    /// An enum, or a set of flags.
    Enum(TypeId),
    /// Of numbers or enums.
    Array(Box<Value>, u64),
    Struct(TypeId),
    Handle(TypeId),
    /// A received handle that has one owner, who is not the caller.
    Lent(TypeId),
    Address {
        mutable: bool,
    },
    Text,
}

/// How long the handles of one kind last.
#[derive(Clone, Copy)]
pub enum Life<'a> {
    Counted {
        retain: &'a Function,
        release: &'a Function,
    },
    /// It has one owner.
    Unique {
        release: &'a Function,
    },
    Permanent,
    /// It ends in a way that a binding cannot follow.
    Unmanaged,
}

/// What a binding knows of each type.
pub struct Types<'a> {
    pub api: &'a Api,
    /// By their ids.
    pub names: Vec<String>,
    lives: HashMap<TypeId, Life<'a>>,
    /// The kinds of handle in each namespace, with their names in snake case.
    handles: HashMap<&'a str, Vec<(TypeId, String)>>,
}

impl<'a> Types<'a> {
    pub fn new(api: &'a Api) -> Self {
        let mut uses: HashMap<TypeId, Vec<(&Function, &Member)>> = HashMap::new();
        for function in &api.functions {
            for param in &function.params {
                if let Some(kind) = api.handle_kind(&param.ty) {
                    uses.entry(kind).or_default().push((function, param));
                }
            }
        }
        let mut handles: HashMap<_, Vec<_>> = HashMap::new();
        for kind in api.type_ids().filter(|id| api[*id].as_handle().is_some()) {
            let item = &api[kind].item;
            handles.entry(api[item.topic].namespace.as_str()).or_default().push((kind, snake(&item.name)));
        }
        let lives = uses.into_iter().map(|(kind, uses)| (kind, life(api, &uses))).collect();
        Self { api, names: globals::types(api), handles, lives }
    }

    pub fn handles_in(&self, namespace: &str) -> &[(TypeId, String)] {
        self.handles.get(namespace).map_or(&[], Vec::as_slice)
    }

    pub fn life(&self, kind: TypeId) -> Life<'a> {
        self.lives.get(&kind).copied().unwrap_or(Life::Unmanaged)
    }

    pub fn name(&self, id: TypeId) -> String {
        self.names[id.0].clone()
    }

    pub(super) fn owner(&self, id: TypeId) -> namer::Owner<'_> {
        namer::Owner { name: &self.names[id.0], c_name: &self.api[id].item.c_name }
    }

    /// The form of a `ty` that the caller gives.
    pub fn given(&self, ty: &Type) -> Option<Value> {
        Some(match self.api.unaliased(ty) {
            Type::Primitive(primitive) => Value::Number(*primitive),
            Type::Bytes => Value::Number(Primitive::U8),
            Type::String => Value::Text,
            Type::Pointer { to, mutable: true } if **to == Type::Primitive(Primitive::Char) => Value::Text,
            Type::Address { mutable } | Type::Opaque { mutable } => Value::Address { mutable: *mutable },
            Type::Array { of, len, .. } => {
                Value::Array(Box::new(self.given(of).filter(Value::is_bits)?), *len)
            }
            Type::Named(id) => match self.api[*id].kind {
                TypeKind::Enum(_) => Value::Enum(*id),
                TypeKind::Struct(_) => Value::Struct(*id),
                TypeKind::Handle(_) => Value::Handle(*id),
                _ => return None,
            },
            Type::Pointer { .. } | Type::List(_) => return None,
        })
    }

    /// The form of a `ty` that the caller receives.
    pub fn received(&self, ty: &Type, owns: Ownership) -> Option<Value> {
        match self.given(ty)? {
            Value::Handle(kind)
                if owns != Ownership::New && matches!(self.life(kind), Life::Unique { .. }) =>
            {
                Some(Value::Lent(kind))
            }
            Value::Struct(id) if !self.stands_alone(id) => None,
            value => Some(value),
        }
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
        while let Type::Array { of, .. } = ty {
            ty = self.api.unaliased(of);
        }
        let inner = self.api.definition(ty).map_or(&[][..], |definition| definition.fields());
        field.is_indirect()
            || self.api.is_pointer(ty)
            || inner.iter().any(|field| self.has_pointer(field, count_chains))
    }

    /// What a closure that stands for `callback` is called with, if one can: all but the user data.
    pub fn closure(&self, callback: &Callback) -> Option<Vec<Value>> {
        let (data, rest): (Vec<_>, Vec<_>) = callback.params.iter().partition(|param| self.is_data(param));
        let value = |param: &Member| {
            let value = self.received(&param.ty, param.owns)?;
            (!param.is_indirect() && !param.optional && !matches!(value, Value::Lent(_))).then_some(value)
        };
        (data.len() == 1 && callback.returns.is_none()).then_some(())?;
        rest.into_iter().map(value).collect()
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
}

/// What the lock calls the functions that copy and drop a handle. No method has these names.
pub const CLONE: &str = "clone";
pub const DROP: &str = "drop";

fn life<'a>(api: &Api, uses: &[(&'a Function, &'a Member)]) -> Life<'a> {
    // Of several that could retain or release it, a later one never takes over.
    let seniority = |function: &&Function| {
        let locked = api.released.name(&function.item.c_name).map(|name| namer::split(name).1);
        (!matches!(locked, Some(CLONE | DROP)), !api.released.has(&function.item.c_name), function.id)
    };
    let alone = |owns| {
        let fits = |function: &Function| function.params.len() == 1 && function.returns.is_none();
        let found = uses.iter().filter(|(function, param)| param.owns == owns && fits(function));
        found.map(|(function, _)| *function).min_by_key(seniority)
    };
    let mut outputs = uses.iter().filter(|(_, param)| param.dir != Direction::In).peekable();
    match (alone(Ownership::Retain), alone(Ownership::Release)) {
        (Some(retain), Some(release)) => Life::Counted { retain, release },
        (None, Some(release)) => Life::Unique { release },
        _ if uses.iter().any(|(_, param)| param.owns == Ownership::Release) => Life::Unmanaged,
        _ if outputs.peek().is_some() && outputs.all(|(_, param)| param.owns == Ownership::Permanent) => {
            Life::Permanent
        }
        _ => Life::Unmanaged,
    }
}
