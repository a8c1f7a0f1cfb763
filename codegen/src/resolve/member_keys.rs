//! The keys of a member that make sense only on some types, or that name another member.

use super::members::{Owner, Written};
use super::report::Harm;
use super::rule::Expected;
use super::type_text::is_unknown;
use super::{Resolver, UnionHolder};
use crate::model::*;
use crate::read::syntax::Text;
use crate::source::{Span, Spanned};

impl Resolver<'_> {
    pub(super) fn complete_keys(
        &mut self,
        owner: Owner,
        written: &Written,
        member: &mut Member,
        siblings: &[Member],
    ) {
        self.pointer_keys(written, member, siblings);
        self.null_on_failure(owner, written, member);
        self.memory_keys(written, member, siblings);
        self.extent_keys(owner, written, member, siblings);
        self.link_keys(written, member, siblings);
        self.union_keys(owner, written, member, siblings);
        member.role = match (owner, self.api.unaliased(&member.ty)) {
            (Owner::Struct, _) if member.is_indirect() => {
                self.role(&written.syntax.role, &[], "an array or an output")
            }
            (Owner::Struct, Type::Opaque { .. }) => {
                self.role(&written.syntax.role, &[Role::Next], "an opaque pointer")
            }
            (Owner::Struct, _) if matches!(member.ty, Type::Named(id) if self.api[id].as_enum().is_some()) => {
                self.role(&written.syntax.role, &[Role::Tag], "an enum")
            }
            _ => self.role(&written.syntax.role, &[], "this member"),
        };
    }

    /// Whether `key` may stay. If not, says that it is only for `place`.
    fn allows(&mut self, fits: bool, span: Span, key: &str, place: &str) -> bool {
        if !fits {
            self.report.slip("misplaced-key", span, format!("`{key}` is only for {place}"));
        }
        fits
    }

    fn key<'k, T>(
        &mut self,
        value: &'k Option<Spanned<T>>,
        fits: bool,
        key: &str,
        place: &str,
    ) -> Option<&'k Spanned<T>> {
        value.as_ref().filter(|value| self.allows(fits, value.span, key, place))
    }

    /// The member `name`, which must be `expected`.
    fn sibling<'m>(
        &mut self,
        name: &Text,
        siblings: &'m [Member],
        expected: &str,
        fits: impl Fn(&Api, &Member) -> bool,
    ) -> Option<&'m Member> {
        let Some(sibling) = siblings.iter().find(|sibling| sibling.name == name.value) else {
            let known = siblings.iter().map(|sibling| &sibling.name);
            self.report.unknown(Harm::Droppable, "unknown-member", "parameter or field", name, known);
            return None;
        };
        if fits(&self.api, sibling) {
            return Some(sibling);
        }
        if !is_unknown(self.api.unaliased(&sibling.ty)) {
            self.report
                .slip("wrong-kind", name.span, format!("`{}` is not {expected}", name.value))
                .related(sibling.span, "it is defined here");
        }
        None
    }

    fn pointer_keys(&mut self, written: &Written, member: &mut Member, siblings: &[Member]) {
        let syntax = written.syntax;
        let holds_pointers = self.api.is_pointer(&member.ty);
        let may_be_null = member.is_indirect() || holds_pointers;
        let is_array = syntax.len.is_some();
        member.optional =
            member.optional && self.allows(may_be_null, member.span, "optional", "a pointer or a handle");
        if member.lacks_const {
            member.lacks_const =
                self.allows(is_array && member.dir == Direction::In, member.span, "const", "an input array");
        }
        member.on_null = self
            .key(&syntax.on_null, may_be_null, "on_null", "a pointer, a handle or an array")
            .and_then(|result| self.find_result(result, Harm::Droppable));
        member.item_lens = self
            .key(&syntax.item_lens, is_array && holds_pointers, "item_lens", "an array of pointers")
            .and_then(|name| {
                self.sibling(name, siblings, "an array of integers", |api, lens| {
                    lens.len.is_some() && api.is_integer(&lens.ty)
                })
            })
            .map(|lens| lens.name.clone());
    }

    fn null_on_failure(&mut self, owner: Owner, written: &Written, member: &mut Member) {
        let fits = matches!(owner, Owner::Call)
            && member.dir == Direction::Out
            && member.len.is_none()
            && self.api.handle_kind(&member.ty).is_some();
        member.null_on_failure = written.syntax.null_on_failure
            && self.allows(fits, member.span, "null_on_failure", "a function's output of one handle");
    }

    fn memory_keys(&mut self, written: &Written, member: &mut Member, siblings: &[Member]) {
        let (syntax, topic) = (written.syntax, written.topic);
        let is_address = matches!(self.api.unaliased(&member.ty), Type::Address { .. });
        let is_object = is_address || self.api.handle_kind(&member.ty).is_some();
        if let Some(owns) = self.key(&syntax.owns, is_object, "owns", "a handle or an address") {
            let is_output = member.dir != Direction::In;
            let fits = match owns.value {
                Ownership::Borrowed => true,
                Ownership::New => self.allows(is_output, owns.span, "owns: new", "an output"),
                Ownership::Permanent => self.allows(is_output, owns.span, "owns: permanent", "an output"),
                Ownership::Retain => {
                    self.allows(!member.is_indirect(), owns.span, "owns: retain", "a single input")
                }
                Ownership::Release => {
                    self.allows(!member.is_indirect(), owns.span, "owns: release", "a single input")
                }
            };
            member.owns = if fits { owns.value } else { Ownership::Borrowed };
        }
        if let Some((second, _)) = syntax.bounds.0.get(1) {
            self.report.error("misplaced-key", second.span, "`bounds` names one check");
        }
        member.bounds = syntax.bounds.0.first().and_then(|(check, args)| {
            self.report.check_name(check);
            let fits = is_object && !member.is_indirect();
            self.allows(fits, check.span, "bounds", "a single input handle or address").then_some(())?;
            let args: Vec<_> =
                args.0.iter().map(|arg| self.expression(topic, arg, siblings, Expected::Value)).collect();
            Some(Bounds { check: check.value.clone(), args: args.into_iter().collect::<Option<_>>()? })
        });
    }

    fn extent_keys(&mut self, owner: Owner, written: &Written, member: &mut Member, siblings: &[Member]) {
        let (syntax, topic) = (written.syntax, written.topic);
        let is_input = matches!(owner, Owner::Call) && !member.is_indirect();
        let memory = match member.held_address(&self.api) {
            Some(field) if is_input => &field.ty,
            _ => &member.ty,
        };
        let (is_memory, is_mutable) = match *self.api.unaliased(memory) {
            Type::Address { mutable } => (true, mutable),
            Type::Opaque { mutable } if is_input => (true, mutable),
            _ => (false, false),
        };
        let expected = match owner {
            _ if member.is_indirect() => Expected::Integer,
            Owner::Call => Expected::InputExtent,
            _ => Expected::FieldExtent,
        };
        member.extent = self
            .key(&syntax.extent, is_memory, "extent", "an address")
            .and_then(|extent| self.expression(topic, extent, siblings, expected));
        member.written = self
            .key(
                &syntax.written,
                is_mutable && is_input,
                "written",
                "a function's input address that is not `const`",
            )
            .and_then(|condition| self.expression(topic, condition, siblings, Expected::Condition));
    }

    fn link_keys(&mut self, written: &Written, member: &mut Member, siblings: &[Member]) {
        let syntax = written.syntax;
        let is_count = member.dir != Direction::In && member.len.is_none() && self.api.is_integer(&member.ty);
        let is_opaque = matches!(self.api.unaliased(&member.ty), Type::Opaque { .. });
        let mut link = |name, fits, key, place, expected, test: fn(&Api, &Member) -> bool| {
            let name = self.key(name, fits, key, place)?;
            Some(self.sibling(name, siblings, expected, test)?.name.clone())
        };
        member.typed_by =
            link(&syntax.typed_by, member.ty == Type::Bytes, "typed_by", "bytes", "an enum", is_enum);
        member.total_of =
            link(&syntax.total_of, is_count, "total_of", "an integer output", "an array", |_, array| {
                array.len.is_some()
            });
        member.data_of =
            link(&syntax.data_of, is_opaque, "data_of", "`opaque` data", "a callback", |api, callback| {
                api.definition(&callback.ty).is_some_and(|definition| definition.as_callback().is_some())
            });
    }

    fn union_keys(&mut self, owner: Owner, written: &Written, member: &mut Member, siblings: &[Member]) {
        let syntax = written.syntax;
        let union = self.api.named(&member.ty).filter(|id| matches!(self.api[*id].kind, TypeKind::Union(_)));
        let fits = union.is_some() && !member.is_indirect() && !matches!(owner, Owner::Union(_));
        if let Some(name) = self.key(&syntax.tagged_by, fits, "tagged_by", "a union")
            && let Some(tag) = self.sibling(name, siblings, "an enum", is_enum)
            && let (Some(union), Some(tag_enum)) = (union, self.api.named(&tag.ty))
        {
            let holders = self.union_holders.entry(union).or_default();
            if holders.first().is_some_and(|first| first.tag_enum != tag_enum) {
                let message = format!("`{}` is tagged by another enum elsewhere", self.api[union].item.name);
                self.report.slip("wrong-kind", name.span, message);
            } else {
                holders.push(UnionHolder { tag_enum, members: siblings.to_vec() });
                member.tagged_by = Some(tag.name.clone());
            }
        }
        let holder = if let Owner::Union(holder) = owner { holder } else { None };
        member.when = self
            .key(
                &syntax.when,
                holder.is_some(),
                "when",
                "a member of a union that has a `tagged_by` where it is used",
            )
            .and_then(|tag| self.find_enumerator(holder?.tag_enum, tag, Harm::Droppable));
    }
}

fn is_enum(api: &Api, member: &Member) -> bool {
    !member.is_indirect()
        && api.definition(&member.ty).is_some_and(|definition| definition.as_enum().is_some())
}
