//! Parameters and fields: first their types, then the expressions that name one another.

use super::header::text;
use super::rule::Expected;
use super::type_text::{Place, is_unknown, unknown_type};
use super::{Resolver, UnionHolder};
use crate::model::*;
use crate::read::syntax::{self, Text};
use crate::source::{Span, Spanned};
use std::collections::HashMap;

/// A member as it is written, which may be in the file of a group or a base.
#[derive(Clone, Copy)]
pub struct Written<'s> {
    pub topic: TopicId,
    pub name: &'s Text,
    pub syntax: &'s syntax::Member,
    pub group: Option<GroupId>,
}

#[derive(Clone, Copy)]
pub enum Owner<'a> {
    /// A function or a callback.
    Call,
    Struct,
    Union(Option<&'a UnionHolder>),
}

pub fn written(topic: TopicId, members: &syntax::Map<syntax::Member>) -> Vec<Written<'_>> {
    members.0.iter().map(|(name, syntax)| Written { topic, name, syntax, group: None }).collect()
}

impl Resolver<'_> {
    /// The members with their C types, and nothing yet that depends on another member.
    pub(super) fn shape_members(&mut self, written: &[Written]) -> Vec<Member> {
        let mut seen = HashMap::new();
        for Written { name, .. } in written {
            self.report.check_name(name);
            if let Some(first) = seen.insert(name.as_str(), name.span) {
                self.report.duplicate("member", name, first);
            }
        }
        written.iter().map(|member| self.shape_member(member)).collect()
    }

    fn shape_member(&mut self, &Written { topic, name, syntax, group }: &Written) -> Member {
        let ty = match self.report.required(&syntax.r#type, "type", name) {
            Some(ty) => self.parse_type(topic, ty, Place::Member),
            None => unknown_type(),
        };
        Member {
            doc: text(&syntax.doc),
            dir: syntax.dir.as_ref().map(|dir| dir.value).unwrap_or_default(),
            optional: syntax.optional,
            // That there is a length decides the C type. Its value is typed later.
            len: syntax.len.as_ref().map(|_| Expr { kind: ExprKind::Integer(0), ty: ExprType::Integer }),
            lacks_const: syntax.r#const == Some(false),
            is_const: syntax.r#const == Some(true) && syntax.len.is_none() && syntax.dir.is_none(),
            unchecked: syntax.unchecked,
            group,
            ..Member::plain(name.value.clone(), ty, name.span)
        }
    }

    pub(super) fn complete_members(&mut self, owner: Owner, written: &[Written], members: &mut [Member]) {
        for (index, written) in written.iter().enumerate() {
            let mut member = members[index].clone();
            if is_unknown(self.api.unaliased(&member.ty)) {
                continue;
            }
            let siblings = match owner {
                Owner::Union(holder) => holder.map_or(&[][..], |holder| &holder.members),
                _ => &*members,
            };
            self.complete_length(written, &mut member, siblings);
            self.complete_keys(owner, written, &mut member, siblings);
            if matches!(owner, Owner::Call) && !member.is_indirect() {
                self.refuse_array_by_value(&member.ty, member.span);
            }
            members[index] = member;
        }
    }

    fn complete_length(&mut self, written: &Written, member: &mut Member, siblings: &[Member]) {
        if !member.is_indirect() {
            return;
        }
        member.len = match &written.syntax.len {
            Some(len) => self.expression(written.topic, len, siblings, Expected::Length),
            None if member.ty == Type::Bytes => {
                self.report
                    .slip("missing-key", member.span, format!("the bytes `{}` need a `len`", member.name))
                    .help("memory of no known length is an `address` or `opaque`");
                None
            }
            None => return,
        };
        if member.len.is_some() {
            return;
        }
        // Without its length it is still the same pointer in C.
        let mutable = member.dir != Direction::In || std::mem::take(&mut member.lacks_const);
        if member.ty == Type::Bytes {
            (member.ty, member.dir) = (Type::Opaque { mutable }, Direction::In);
        } else if member.dir == Direction::In {
            member.ty = Type::Pointer { to: Box::new(member.ty.clone()), mutable };
        }
    }

    /// C would pass a pointer where Rust passes the items.
    pub(super) fn refuse_array_by_value(&mut self, ty: &Type, span: Span) {
        if matches!(self.api.unaliased(ty), Type::Array { .. }) {
            self.report
                .error("invalid-type", span, "C cannot pass or return an array by value")
                .help("give the items' type and a `len`");
        }
    }

    /// In C a returned pointer to an array is written round the whole declaration, where its macros cannot go.
    pub(super) fn refuse_returned_array(&mut self, ty: &Type, span: Span) {
        self.refuse_array_by_value(ty, span);
        let mut pointee = ty;
        while let Type::Pointer { to, .. } = pointee {
            pointee = to;
            if matches!(pointee, Type::Array { .. }) {
                let message = "a pointer to an array cannot be returned";
                self.report
                    .error("invalid-type", span, message)
                    .help("give the array an alias, and point to that");
            }
        }
    }

    pub(super) fn role(
        &mut self,
        role: &Option<Spanned<Role>>,
        allowed: &[Role],
        place: &str,
    ) -> Option<Role> {
        let role = role.as_ref()?;
        if !allowed.contains(role) {
            let name = names::snake(&format!("{:?}", role.value));
            self.report.error("misplaced-key", role.span, format!("{place} cannot have the role `{name}`"));
            return None;
        }
        Some(role.value)
    }
}
