//! What becomes of the value that a function returns, and of an error object.

use super::{Reading, Receipt, Siblings, Types, Value};
use crate::model::{Failure, Function, Member, Ownership, Role, Type, TypeId};

#[derive(Clone)]
pub enum Returned<'a> {
    Nothing,
    /// A result code, which is checked.
    Code,
    /// A result code, which is checked, and which the caller gets since several mean success.
    Status,
    Error(ErrorObject),
    Value(Receipt<'a>),
    /// As C has it.
    Raw(Type),
}

/// What is null on success.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ErrorObject {
    /// The message itself.
    Text,
    /// A handle, which functions with a role can ask for its message and its code.
    Handle(TypeId),
    /// A pointer to a struct, whose fields with a role have them.
    Struct(TypeId),
}

impl<'a> Returned<'a> {
    pub(super) fn new(types: &Types<'a>, function: &'a Function) -> Self {
        let api = types.api;
        let Some(ty) = function.return_type(api) else { return Self::Nothing };
        let is_code = matches!(function.failure(api), Failure::ReturnedCode);
        if is_code && (function.returns.is_none() || !types.is_former) {
            return if api.successes(function).len() > 1 { Self::Status } else { Self::Code };
        }
        let Some(member) = &function.returned else { return Self::Raw(ty) };
        if member.role == Some(Role::Error) {
            return ErrorObject::new(types, member).map_or(Self::Raw(ty), Self::Error);
        }
        let siblings = Siblings { api, members: &function.params };
        match types.receipt(siblings, member, "result".to_owned()) {
            Some(receipt) if !types.is_former || is_as_in_c(&receipt) => Self::Value(receipt),
            _ => Self::Raw(ty),
        }
    }

    /// The kind of handle that it gives to the caller to release.
    pub fn made(&self) -> Option<TypeId> {
        match self {
            Self::Value(receipt) if receipt.member.owns == Ownership::New => match receipt.value() {
                Value::Handle(kind) => Some(*kind),
                _ => None,
            },
            _ => None,
        }
    }
}

fn is_as_in_c(receipt: &Receipt) -> bool {
    matches!(&receipt.reading, Reading::One(value) if value.is_bits() || matches!(value, Value::Address { .. }))
}

impl ErrorObject {
    pub(super) fn new(types: &Types, member: &Member) -> Option<Self> {
        if member.todo.is_some() || member.is_array() {
            return None;
        }
        match (types.given(&member.ty), types.api.unaliased(&member.ty)) {
            (Some(Value::Text), _) => Some(Self::Text),
            (Some(Value::Handle(kind)), _) => Some(Self::Handle(kind)),
            (None, Type::Pointer { to, .. }) => {
                types.api.named(to).filter(|id| types.api[*id].as_struct().is_some()).map(Self::Struct)
            }
            _ => None,
        }
    }
}

impl<'a> Types<'a> {
    /// The function that gives the message or the code, as `role` says, of a handle of this kind.
    pub fn reader(&self, kind: TypeId, role: Role) -> Option<&'a Function> {
        let api = self.api;
        let takes_kind =
            |it: &Function| it.params.first().and_then(|it| api.handle_kind(&it.ty)) == Some(kind);
        api.functions.iter().find(|function| function.role == Some(role) && takes_kind(function))
    }

    /// The fields of an [`ErrorObject::Struct`] that have its message and its code.
    pub fn error_fields(&self, id: TypeId) -> (Option<Receipt<'a>>, Option<&'a Member>) {
        let siblings = Siblings { api: self.api, members: self.api[id].fields() };
        let field = |role| siblings.find(|field| field.role == Some(role) && field.todo.is_none());
        let message = field(Role::Message).and_then(|field| self.receipt(siblings, field, String::new()));
        (message.filter(|message| message.value().is_text()), field(Role::Result))
    }
}
