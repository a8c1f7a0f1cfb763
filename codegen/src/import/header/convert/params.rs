//! The parameters of functions and callbacks, and what they return.

use super::members::{Context, Members, Shape, Slot, typed, unfinished};
use super::ownership::Effect;
use super::type_text::Site;
use super::{Converter, Definition, Reason, doubts, spanned, text};
use crate::import::header::groups::Anchor;
use crate::import::header::words;
use crate::model::{Direction, Ownership, Role};
use crate::read::c_header::{Kind, Signature, Type};
use crate::read::syntax::{Map, Member};

impl<'h> Converter<'_, 'h> {
    pub(super) fn params(
        &mut self,
        signature: &'h Signature,
        owner: &str,
        context: Context,
    ) -> Result<Map<Member>, Reason> {
        let slots =
            self.slots(signature.params.iter().map(|param| (param.name.as_deref(), &param.ty)), context);
        let members = Members { owner, context, slots, signature: Some(signature) };
        let mut params = Map::default();
        for (index, slot) in members.slots.iter().enumerate() {
            params.0.push((text(&slot.name), self.param(&members, index)?));
        }
        Ok(params)
    }

    fn param(&mut self, members: &Members<'_, 'h>, index: usize) -> Result<Member, Reason> {
        let Slot { name, ty, is_named } = &members.slots[index];
        let site = members.site(index);
        match self.header.kind(ty) {
            Kind::VaList => return Ok(unfinished(typed("va_list"), doubts::ARGUMENTS)),
            Kind::Function(_) => return Ok(unfinished(typed(self.callback_name(ty, site)?), doubts::CALLED)),
            Kind::Array(item, length) => return self.array_param(ty, item, *length, site),
            _ => self.check_passable(ty)?,
        }
        let mut member = self.member(members, index)?;
        if self.loses_qualifier(ty) {
            member.c_type = Some(text(self.exact_unqualified(ty, site)?));
        }
        let Some(signature) = members.signature.filter(|_| members.context == Context::Function) else {
            return Ok(member);
        };
        match self.shape(ty) {
            Shape::Pointer(_) if self.is_doubted => {}
            Shape::Handle(_) => match self.effect(members.owner, signature, index) {
                Effect::Borrows => {}
                Effect::Retains => member.owns = spanned(Ownership::Retain),
                Effect::Releases => member.owns = spanned(Ownership::Release),
                Effect::Unknown => member.todo = Some(text(doubts::RELEASE)),
            },
            Shape::Pointer(to)
                if member.todo.is_some()
                    && member.len.is_none()
                    && member.c_type.is_none()
                    && !self.is_const(to) =>
            {
                let name = if *is_named { name.as_str() } else { "" };
                member = self.output(members, signature, name, to, site)?.unwrap_or(member);
            }
            Shape::Text | Shape::Pointer(_) | Shape::Value
                if member.todo.is_none()
                    && self.holds_pointer(ty)
                    && self.may_free_memory(members.owner, signature) =>
            {
                member.todo = Some(text(doubts::RELEASE));
            }
            _ => {}
        }
        Ok(member)
    }

    /// C passes a pointer for it.
    fn array_param(
        &mut self,
        ty: &'h Type,
        item: &'h Type,
        length: Option<u64>,
        site: Site,
    ) -> Result<Member, Reason> {
        let is_const = self.is_const(ty);
        let c_type = Some(text(self.exact_text(ty, site)?));
        if let Some(length) = length.filter(|length| *length > 0 && is_const && self.is_plain(item)) {
            return Ok(Member {
                len: Some(text(length.to_string())),
                c_type,
                ..typed(self.type_text(item, site)?)
            });
        }
        let pointer = format!("{} {}", if is_const { "ref" } else { "mut" }, self.type_text(item, site)?);
        Ok(unfinished(
            Member { c_type, ..typed(pointer) },
            if is_const { doubts::LENGTH } else { doubts::DIRECTION_AND_LENGTH },
        ))
    }

    /// The parameter `name`, which points to a `to`, if it is surely an output of one value.
    fn output(
        &mut self,
        members: &Members<'_, 'h>,
        signature: &Signature,
        name: &str,
        to: &'h Type,
        site: Site,
    ) -> Result<Option<Member>, Reason> {
        let last_word = |name: &str| words::lower(name).pop().unwrap_or_default();
        let output = |ty: String| Member { dir: spanned(Direction::Out), ..typed(ty) };
        let is_last = members.slots.last().is_some_and(|last| last.name == name);
        if is_last
            && self.is_result(to)
            && words::contains(name, &["err", "status"])
            && !self.is_result(&signature.returns)
        {
            let result = match (&self.existing.result_name, &self.survey.results) {
                (Some(name), _) => name.clone(),
                (None, Some(results)) => self.refer(self.result_definition(results.group), site)?,
                (None, None) => return Ok(None),
            };
            return Ok(Some(Member { optional: true, role: spanned(Role::Result), ..output(result) }));
        }
        let says_many = words::lower(name).iter().any(|word| words::is_plural(word) || word == "list");
        match self.shape(to) {
            Shape::Handle(handle) if self.makes(members.owner, handle) && !says_many => {
                let makes_many = words::is_plural(&last_word(members.owner))
                    || members.slots.iter().any(|it| words::has(&it.name, &["count", "num", "n"]));
                Ok((!makes_many)
                    .then_some(Member { owns: spanned(Ownership::New), ..output(self.type_text(to, site)?) }))
            }
            Shape::Value
                if self.header.is_integer(to)
                    && last_word(name) == "ret"
                    && words::has(name, &["size", "num", "count"]) =>
            {
                Ok(Some(Member { optional: true, ..output(self.type_text(to, site)?) }))
            }
            _ => Ok(None),
        }
    }

    /// `None` for `void`.
    pub(super) fn returned(
        &mut self,
        signature: &'h Signature,
        owner: &str,
        context: Context,
    ) -> Result<Option<Member>, Reason> {
        let (ty, site) = (&signature.returns, Site { owner, member: "result" });
        if *self.header.kind(ty) == Kind::Void {
            return Ok(None);
        }
        self.check_passable(ty)?;
        let member = Member { c_type: self.c_type(ty, site)?, ..typed(self.type_text(ty, site)?) };
        let is_function = context == Context::Function;
        let gives_length = signature
            .params
            .iter()
            .any(|it| matches!(self.shape(&it.ty), Shape::Pointer(to) if self.header.is_integer(to)));
        let pointer = Member { optional: true, ..member.clone() };
        Ok(Some(match self.shape(ty) {
            Shape::Value => member,
            Shape::Handle(handle) if is_function && self.makes(owner, handle) => {
                // Null comes only with the code of a failure, where there is one.
                let has_code = signature
                    .params
                    .last()
                    .is_some_and(|it| matches!(self.shape(&it.ty), Shape::Pointer(to) if self.is_result(to)));
                Member { owns: spanned(Ownership::New), optional: !has_code, ..pointer }
            }
            Shape::Handle(_) => unfinished(pointer, doubts::OWNERSHIP),
            Shape::Text if is_function && !gives_length => Member { optional: true, ..typed("string") },
            Shape::Callback => unfinished(pointer, doubts::CALLED),
            Shape::Text | Shape::Pointer(_) | Shape::Hidden => {
                unfinished(pointer, doubts::LENGTH_AND_OWNERSHIP)
            }
        }))
    }

    fn holds_pointer(&self, ty: &Type) -> bool {
        match self.header.kind(ty) {
            Kind::Pointer(_) => true,
            Kind::Array(item, _) => self.holds_pointer(item),
            Kind::Tagged(index) => {
                self.header.tagged[*index].fields.iter().any(|field| self.holds_pointer(&field.ty))
            }
            _ => false,
        }
    }

    pub(super) fn is_result(&self, ty: &Type) -> bool {
        if !self.existing.is_empty() {
            let id = match &ty.kind {
                Kind::Typedef(name) => name.clone(),
                Kind::Tagged(index) => self.id(&Definition::Tagged(*index)),
                _ => return false,
            };
            return self.existing.result_type == Some(id);
        }
        let Some(results) = &self.survey.results else { return false };
        let is_its = results.ty.as_ref().is_some_and(|kind| *kind == ty.kind || kind == self.header.kind(ty));
        is_its && !self.setbacks.leaves_out(&self.id(&self.result_definition(results.group)))
    }

    fn result_definition(&self, group: usize) -> Definition<'h> {
        match self.survey.groups[group].anchor {
            Anchor::Enum(index) => Definition::Tagged(index),
            Anchor::Typedef(name) => Definition::Typedef(name),
            Anchor::None => Definition::Group(group),
        }
    }
}
