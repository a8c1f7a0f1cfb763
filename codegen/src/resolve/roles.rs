//! The key `role` of a member.

use super::Resolver;
use super::members::{Owner, Written};
use crate::model::*;
use crate::source::Spanned;

impl Resolver<'_> {
    pub(super) fn member_role(&mut self, owner: Owner, written: &Written, member: &Member) -> Option<Role> {
        let role = &written.syntax.role;
        if let Some(role) =
            role.as_ref().filter(|role| matches!(role.value, Role::Result | Role::Error | Role::Message))
        {
            return self.failure_role(owner, role, member);
        }
        match (owner, self.api.unaliased(&member.ty)) {
            (Owner::Struct, _) if member.is_indirect() => self.role(role, &[], "an array or an output"),
            (Owner::Struct, _) if member.bits.is_some() => self.role(role, &[], "a bit-field"),
            (Owner::Struct, Type::Opaque { .. }) => self.role(role, &[Role::Next], "an opaque pointer"),
            (Owner::Struct, _) if matches!(member.ty, Type::Named(id) if self.api[id].as_enum().is_some()) => {
                self.role(role, &[Role::Tag], "an enum")
            }
            _ => self.role(role, &[], "this member"),
        }
    }

    /// A role by which a member tells of a failure.
    fn failure_role(&mut self, owner: Owner, role: &Spanned<Role>, member: &Member) -> Option<Role> {
        let is_told = match owner {
            Owner::Function => member.dir == Direction::Out,
            Owner::Returned => role.value == Role::Error,
            Owner::Callback | Owner::Struct => member.dir == Direction::In && role.value != Role::Error,
            Owner::Union(_) => false,
        };
        let is_one = is_told && !member.is_array() && member.bits.is_none();
        let definition = self.api.definition(&member.ty);
        let (fits, key, place) = match role.value {
            Role::Result => {
                let is_code = match owner {
                    Owner::Function => {
                        self.api.named(&member.ty).is_some_and(|id| Some(id) == self.scope.result_enum)
                    }
                    _ => definition.and_then(TypeDef::as_enum).is_some_and(|codes| codes.flags.is_none()),
                };
                (
                    is_code,
                    "role: result",
                    "an output of the result enum, or an enum that a callback or a struct has",
                )
            }
            Role::Error => {
                let is_object = self.is_text(&member.ty) && definition.is_none()
                    || self.api.handle_kind(&member.ty).is_some()
                    || self.points_to_struct(&member.ty);
                (
                    is_object,
                    "role: error",
                    "a handle, a string or a pointer to a struct that a function gives",
                )
            }
            _ => (self.is_text(&member.ty), "role: message", "a string or a view"),
        };
        if !self.allows(is_one && fits, role.span, key, place) {
            return None;
        }
        let is_functions = matches!(owner, Owner::Function | Owner::Returned);
        (!is_functions || self.needs_library(role.span, &format!("`{key}` here"))).then_some(role.value)
    }

    /// A view's own fields may not be resolved yet.
    fn is_text(&self, ty: &Type) -> bool {
        self.api.is_text(ty) || self.api.named(ty).is_some_and(|id| self.views.contains(&id))
    }

    fn points_to_struct(&self, ty: &Type) -> bool {
        let Type::Pointer { to, .. } = self.api.unaliased(ty) else { return false };
        self.api.definition(to).and_then(TypeDef::as_struct).is_some()
    }
}
