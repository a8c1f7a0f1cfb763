//! What a pointer is for, where its type, its name and the members beside it leave no doubt.

use super::members::{Context, Members, Shape, typed, unfinished};
use super::{Converter, Reason, doubts, lengths, spanned, text};
use crate::import::header::groups::Anchor;
use crate::import::header::words;
use crate::model::Direction;
use crate::read::c_header::{Keyword, Kind, Type};
use crate::read::syntax::Member;

/// Names of structs that describe one thing to a call, so that a pointer to one is no array.
const DESCRIPTIONS: [&str; 8] =
    ["info", "desc", "descriptor", "options", "config", "params", "settings", "callbacks"];

impl<'h> Converter<'_, 'h> {
    /// What holds for a parameter and a field alike.
    pub(super) fn member(&mut self, members: &Members<'_, 'h>, index: usize) -> Result<Member, Reason> {
        let (ty, site) = (members.slots[index].ty, members.site(index));
        let is_field = members.context == Context::Record;
        match self.shape(ty) {
            Shape::Value => Ok(typed(self.type_text(ty, site)?)),
            Shape::Handle(_) => Ok(Member { optional: is_field, ..typed(self.type_text(ty, site)?) }),
            Shape::Hidden => Ok(unfinished(typed(self.type_text(ty, site)?), doubts::POINTEE)),
            _ if self.is_doubted => Ok(unfinished(typed(self.type_text(ty, site)?), doubts::POINTEE)),
            Shape::Text if self.may_have_length(members, index) => {
                Ok(unfinished(typed("string"), doubts::ENDING))
            }
            Shape::Text => Ok(Member { optional: is_field, ..typed("string") }),
            Shape::Callback => {
                let member = typed(self.type_text(ty, site)?);
                Ok(if self.callback_of(members, index + 1) == Some(index) {
                    member
                } else {
                    unfinished(member, doubts::CALLED)
                })
            }
            Shape::Pointer(to) if *self.header.kind(to) == Kind::Void => self.untyped(members, index, to),
            Shape::Pointer(to) => self.pointer(members, index, to),
        }
    }

    fn may_have_length(&self, members: &Members<'_, 'h>, index: usize) -> bool {
        let is_integer = |ty: &Type| match self.header.kind(ty) {
            Kind::Pointer(to) => self.header.is_integer(to) && *self.header.kind(to) != Kind::Scalar("char"),
            _ => self.header.is_integer(ty),
        };
        members.slots.iter().enumerate().any(|(at, slot)| {
            let is_vague =
                at == index + 1 && (!slot.is_named || slot.name.len() < 3 || slot.name.starts_with('n'));
            // A length that is named for another pointer is that one's.
            let is_anothers = members.slots.iter().enumerate().any(|(other, array)| {
                other != index && lengths::counts(&slot.name, &array.name, other.abs_diff(at) == 1)
            });
            let is_size = matches!(&slot.ty.kind, Kind::Typedef(name) if words::contains(name, &["size"]));
            is_integer(slot.ty) && !is_anothers && (is_vague || is_size || lengths::may_be_length(&slot.name))
        })
    }

    /// The callback that the member `index` is the user data of: the one before it, if both leave no doubt.
    fn callback_of(&self, members: &Members<'_, 'h>, index: usize) -> Option<usize> {
        let (callback, data) = (members.slots.get(index.checked_sub(1)?)?, members.slots.get(index)?);
        let is_untyped = |ty: &Type| matches!(&ty.kind, Kind::Pointer(to) if **to == Type::plain(Kind::Void));
        let Kind::Pointer(function) = self.header.kind(callback.ty) else { return None };
        let Kind::Function(signature) = self.header.kind(function) else { return None };
        let callbacks =
            members.slots.iter().filter(|slot| matches!(self.shape(slot.ty), Shape::Callback)).count();
        let passes_it = signature.params.iter().filter(|param| is_untyped(&param.ty)).count() == 1;
        let is_paired = members.context == Context::Function && callbacks == 1 && passes_it;
        (is_paired && is_untyped(data.ty) && is_user_data(&data.name)).then_some(index - 1)
    }

    fn untyped(&mut self, members: &Members<'_, 'h>, index: usize, to: &'h Type) -> Result<Member, Reason> {
        let name = &members.slots[index].name;
        let member = typed(self.pointer_text(to, members.site(index))?);
        if let Some(callback) = self.callback_of(members, index) {
            return Ok(Member {
                optional: true,
                data_of: Some(text(&members.slots[callback].name)),
                ..member
            });
        }
        if members.context == Context::Callback && is_user_data(name) {
            return Ok(Member { optional: true, ..member });
        }
        // A callback beside it may be there to say when the library is done with the memory.
        let may_be_kept = members.slots.iter().any(|slot| matches!(self.shape(slot.ty), Shape::Callback));
        // An enum beside it may give the bytes a type, and one with pointers.
        let may_be_typed = members.slots.iter().any(|slot| self.is_enum(slot.ty));
        let size = members
            .slots
            .iter()
            .find(|it| self.header.is_integer(it.ty) && lengths::measures(&it.name, name));
        match size {
            Some(size) if self.is_const(to) && !may_be_kept && !may_be_typed => {
                Ok(Member { len: Some(text(&size.name)), optional: true, ..typed("bytes") })
            }
            _ => Ok(unfinished(member, doubts::POINTEE)),
        }
    }

    fn pointer(&mut self, members: &Members<'_, 'h>, index: usize, to: &'h Type) -> Result<Member, Reason> {
        let (site, is_const) = (members.site(index), self.is_const(to));
        if let Some(array) = self.array_counted_by(members, index) {
            let total_of = Some(text(&members.slots[array].name));
            return Ok(Member {
                dir: spanned(Direction::Inout),
                total_of,
                ..typed(self.type_text(to, site)?)
            });
        }
        if let Some(count) = self.count_of(members, index) {
            let item = if self.is_text(to) { "string".to_owned() } else { self.type_text(to, site)? };
            let is_output = self.array_counted_by(members, count) == Some(index);
            let count = &members.slots[count].name;
            let array = Member {
                len: Some(text(if is_output { format!("{count}[0]") } else { count.clone() })),
                optional: true,
                ..typed(item)
            };
            if is_const {
                let is_known = self.is_plain(to) || self.is_text(to) && members.context == Context::Record;
                return Ok(if is_known { array } else { unfinished(array, doubts::ITEMS) });
            }
            if is_output {
                let array = Member { dir: spanned(Direction::Out), ..array };
                return Ok(if matches!(self.shape(to), Shape::Value) {
                    array
                } else {
                    unfinished(array, doubts::OWNERSHIP)
                });
            }
        }
        let member = typed(self.pointer_text(to, site)?);
        let todo = match self.shape(to) {
            _ if is_const && self.is_one_description(members, index, to) => return Ok(member),
            _ if is_const => doubts::LENGTH,
            Shape::Handle(_) => doubts::DIRECTION_AND_OWNERSHIP,
            _ => doubts::DIRECTION_AND_LENGTH,
        };
        Ok(unfinished(member, todo))
    }

    /// The member that counts the items of the pointer `index`: an integer, or for an output a pointer to one.
    fn count_of(&self, members: &Members<'_, 'h>, index: usize) -> Option<usize> {
        let array = &members.slots[index];
        let Shape::Pointer(item) = self.shape(array.ty) else { return None };
        let is_count = |&at: &usize| {
            let count = &members.slots[at];
            let is_integer = match self.shape(count.ty) {
                Shape::Pointer(to) => {
                    let is_output =
                        !self.is_const(to) && !self.is_const(item) && members.context == Context::Function;
                    is_output
                        && at + 1 == index
                        && self.header.is_integer(to)
                        && words::has(&count.name, &["count"])
                }
                _ => self.header.is_integer(count.ty),
            };
            at != index
                && is_integer
                && count.is_named
                && lengths::counts(&count.name, &array.name, at.abs_diff(index) == 1)
        };
        let mut counts = (0..members.slots.len()).filter(is_count);
        counts.next().filter(|_| counts.next().is_none() && *self.header.kind(item) != Kind::Void)
    }

    /// The output array whose count goes in and out through the pointer `index`.
    fn array_counted_by(&self, members: &Members<'_, 'h>, index: usize) -> Option<usize> {
        let is_pointer = matches!(self.shape(members.slots[index].ty), Shape::Pointer(_));
        (is_pointer && index + 1 < members.slots.len() && self.count_of(members, index + 1) == Some(index))
            .then_some(index + 1)
    }

    fn is_one_description(&self, members: &Members<'_, 'h>, index: usize, to: &Type) -> bool {
        let Kind::Tagged(record) = self.header.kind(to) else { return false };
        let record = &self.header.tagged[*record];
        let slot = &members.slots[index];
        let says_many = words::of_member(&slot.name)
            .iter()
            .any(|it| words::is_plural(it) && !DESCRIPTIONS.contains(&it.as_str()));
        let neighbours = members.slots.iter().enumerate().filter(|(at, _)| at.abs_diff(index) == 1);
        let may_be_counted = neighbours.into_iter().any(|(_, it)| {
            self.header.is_integer(it.ty) && (!it.is_named || lengths::may_be_length(&it.name))
        });
        let name = record.typedef().or(record.tag.as_ref());
        let is_description =
            record.keyword == Keyword::Struct && name.is_some_and(|name| words::has(name, &DESCRIPTIONS));
        is_description && slot.is_named && !says_many && !may_be_counted && members.context != Context::Record
    }

    fn is_enum(&self, ty: &Type) -> bool {
        let is_its = |anchor| match (anchor, &ty.kind, self.header.kind(ty)) {
            (Anchor::Typedef(typedef), Kind::Typedef(name), _) => typedef == name,
            (Anchor::Enum(enumeration), _, Kind::Tagged(index)) => enumeration == *index,
            _ => false,
        };
        self.survey.groups.iter().any(|group| !group.is_flags && is_its(group.anchor))
    }
}

fn is_user_data(name: &str) -> bool {
    words::contains(name, &["user", "payload", "client", "cookie", "closure"])
}
