//! Parameters, fields and returned values. A fact that their types and names leave in doubt becomes a `todo`.

use super::lengths;
use super::ownership::Effect;
use super::type_text::Site;
use super::{Converter, Definition, Reason, doc, spanned, text};
use crate::import::header::groups::Anchor;
use crate::import::header::naming::{folded, is_name};
use crate::import::header::survey::Handle;
use crate::import::header::words;
use crate::model::{Direction, Ownership, Role, keywords, names};
use crate::read::c_header::{Field, Keyword, Kind, Signature, Tagged, Type};
use crate::read::syntax::{Map, Member, Text};
use std::collections::HashSet;

const DIRECTION_AND_LENGTH: &str = "direction and length";
const LENGTH: &str = "length";
const LENGTH_AND_OWNERSHIP: &str = "length and ownership";
const OWNERSHIP: &str = "ownership";
const DIRECTION_AND_OWNERSHIP: &str = "direction and ownership";
const POINTEE: &str = "what it points to";
const ITEMS: &str = "what its items point to";
const ENDING: &str = "whether a NUL ends it";
const RELEASE: &str = "whether the call releases it";
const CALLED: &str = "when it is called";
const ARGUMENTS: &str = "what arguments it holds";

/// Names of structs that describe one thing to a call, so that a pointer to one is no array.
const DESCRIPTIONS: [&str; 8] =
    ["info", "desc", "descriptor", "options", "config", "params", "settings", "callbacks"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Context {
    Function,
    Callback,
    Record,
}

/// What kind of facts a type leaves open.
enum Shape<'h> {
    Value,
    Handle(Handle<'h>),
    Callback,
    Text,
    /// A pointer that C writes out, to this.
    Pointer(&'h Type),
    /// A typedef of some pointer, or an array of pointers.
    Hidden,
}

/// A parameter or a field among the others.
struct Slot<'h> {
    name: String,
    /// The header gives it a name.
    is_named: bool,
    ty: &'h Type,
}

/// The members of one function, callback or struct.
struct Members<'m, 'h> {
    owner: &'m str,
    context: Context,
    slots: Vec<Slot<'h>>,
    signature: Option<&'h Signature>,
}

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

    pub(super) fn fields(&mut self, record: &'h Tagged, owner: &str) -> Result<Map<Member>, Reason> {
        if record.fields.is_empty() {
            return Err("it has no fields".to_owned());
        }
        let members = self.members_of(record, owner);
        let fields = (0..record.fields.len()).map(|index| self.field_among(&members, record, index));
        fields.collect::<Result<_, _>>().map(Map)
    }

    pub(super) fn field(
        &mut self,
        record: &'h Tagged,
        owner: &str,
        index: usize,
    ) -> Result<(Text, Member), Reason> {
        self.field_among(&self.members_of(record, owner), record, index)
    }

    fn members_of<'m>(&self, record: &'h Tagged, owner: &'m str) -> Members<'m, 'h> {
        let slots =
            self.slots(record.fields.iter().map(|field| (field.name.as_deref(), &field.ty)), Context::Record);
        Members { owner, context: Context::Record, slots, signature: None }
    }

    /// Gives each member a name that a spec can have, and that no other has.
    fn slots(
        &self,
        declared: impl Iterator<Item = (Option<&'h str>, &'h Type)>,
        context: Context,
    ) -> Vec<Slot<'h>> {
        let mut taken = HashSet::new();
        let mut slots = Vec::new();
        for (index, (c_name, ty)) in declared.enumerate() {
            let mut name = c_name.unwrap_or_default().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
            name = name.trim_start_matches('_').to_owned();
            if !name.contains(|c: char| c.is_ascii_lowercase())
                || ["None", "Some", "Ok", "Err", "Opaque", "Address"].contains(&&*name)
            {
                name = name.to_ascii_lowercase();
            }
            if !is_name(&name) {
                name = self.name_by_type(ty, index, context);
            }
            if self.is_ordinary_name(&name) && !self.header.functions.contains_key(&name) {
                name += "_value";
            }
            // `pData` and `data` would be one name in the bindings.
            while !taken.insert(folded(&name)) {
                name = format!("{name}{}", index + 1);
            }
            slots.push(Slot { name, is_named: c_name.is_some(), ty });
        }
        slots
    }

    fn name_by_type(&self, ty: &'h Type, index: usize, context: Context) -> String {
        let handle =
            self.survey.handle(ty).and_then(|handle| self.plain_type_name(&Definition::of_handle(handle)));
        match handle {
            _ if context == Context::Record => format!("unnamed{}", index + 1),
            Some(name) if !self.is_ordinary_name(&names::snake(&name)) => names::snake(&name),
            Some(_) => "handle".to_owned(),
            None => format!("arg{}", index + 1),
        }
    }

    fn shape(&self, ty: &'h Type) -> Shape<'h> {
        if let Some(handle) = self.survey.handle(ty) {
            return Shape::Handle(handle);
        }
        if let Some(target) = self.expansion(ty) {
            return self.shape(target);
        }
        match (&ty.kind, self.header.kind(ty)) {
            (_, Kind::Pointer(to)) if matches!(self.header.kind(to), Kind::Function(_)) => Shape::Callback,
            _ if self.is_text(ty) => Shape::Text,
            (Kind::Pointer(to), _) => Shape::Pointer(to),
            (_, Kind::Pointer(_)) => Shape::Hidden,
            (_, Kind::Array(item, length)) if length.unwrap_or(0) == 0 || !self.is_plain(item) => {
                Shape::Hidden
            }
            _ => Shape::Value,
        }
    }

    /// Whether a `ty` leaves no fact open by itself. A struct's fields have their own.
    fn is_plain(&self, ty: &'h Type) -> bool {
        matches!(self.shape(ty), Shape::Value | Shape::Handle(_))
    }

    /// Whether it is a `const char *` that C writes out.
    pub(super) fn is_text(&self, ty: &Type) -> bool {
        matches!(&ty.kind, Kind::Pointer(to) if *self.header.kind(to) == Kind::Scalar("char") && self.is_const(to) && !to.is_volatile)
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

    fn param(&mut self, members: &Members<'_, 'h>, index: usize) -> Result<Member, Reason> {
        let Slot { name, ty, is_named } = &members.slots[index];
        let site = members.site(index);
        match self.header.kind(ty) {
            Kind::VaList => return Ok(unfinished(typed("va_list"), ARGUMENTS)),
            Kind::Function(_) => return Ok(unfinished(typed(self.callback_name(ty, site)?), CALLED)),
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
                Effect::Unknown => member.todo = Some(text(RELEASE)),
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
            if is_const { LENGTH } else { DIRECTION_AND_LENGTH },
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

    fn field_among(
        &mut self,
        members: &Members<'_, 'h>,
        record: &'h Tagged,
        index: usize,
    ) -> Result<(Text, Member), Reason> {
        let (field, name, site) = (&record.fields[index], &members.slots[index].name, members.site(index));
        let mut member = self.member(members, index)?;
        if record.keyword == Keyword::Union && !self.is_plain(&field.ty) {
            // Nothing says when it is the one that is set.
            member = unfinished(typed(self.type_text(&field.ty, site)?), POINTEE);
        }
        if let Some(constant) = self.length_constant(field) {
            let ty = member.r#type.take().unwrap_or_default();
            member.r#type =
                Some(text(format!("array {constant} {}", ty.splitn(3, ' ').last().unwrap_or_default())));
        }
        member.c_type = self.c_type(&field.ty, site)?;
        member.doc = doc(field.origin.as_ref());
        member.bits = field.bits.and_then(|bits| spanned(bits.into()));
        member.anonymous = field.name.is_none();
        member.c_name =
            field.name.as_ref().filter(|c_name| *c_name != name || keywords::is_c(c_name)).map(text);
        Ok((text(name), member))
    }

    /// The spec's name of the constant that the header writes as the length of an array field.
    fn length_constant(&self, field: &Field) -> Option<&String> {
        let Kind::Array(_, Some(length)) = field.ty.kind else { return None };
        let place = field.origin.as_ref()?.place;
        let declarator = self.header.files[place.file].line(place.line).get(place.column as usize - 1..)?;
        let (c_name, _) = declarator
            .strip_prefix(field.name.as_deref()?)?
            .trim_start()
            .strip_prefix('[')?
            .split_once(']')?;
        let constant = self.header.constants.get(c_name.trim())?;
        let is_its_length =
            length > 0 && constant.value == crate::read::c_header::Value::Integer(length.into());
        self.constants.get(c_name.trim()).filter(|_| is_its_length)
    }

    /// What holds for a parameter and a field alike.
    fn member(&mut self, members: &Members<'_, 'h>, index: usize) -> Result<Member, Reason> {
        let (ty, site) = (members.slots[index].ty, members.site(index));
        let is_field = members.context == Context::Record;
        match self.shape(ty) {
            Shape::Value | Shape::Handle(_) => Ok(typed(self.type_text(ty, site)?)),
            Shape::Hidden => Ok(unfinished(typed(self.type_text(ty, site)?), POINTEE)),
            _ if self.is_doubted => Ok(unfinished(typed(self.type_text(ty, site)?), POINTEE)),
            Shape::Text if self.may_have_length(members, index) => Ok(unfinished(typed("string"), ENDING)),
            Shape::Text => Ok(Member { optional: is_field, ..typed("string") }),
            Shape::Callback => {
                let member = typed(self.type_text(ty, site)?);
                Ok(if self.callback_of(members, index + 1) == Some(index) {
                    member
                } else {
                    unfinished(member, CALLED)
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
        let size = members
            .slots
            .iter()
            .find(|it| self.header.is_integer(it.ty) && lengths::measures(&it.name, name));
        match size {
            Some(size) if self.is_const(to) && !may_be_kept => {
                Ok(Member { len: Some(text(&size.name)), optional: true, ..typed("bytes") })
            }
            _ => Ok(unfinished(member, POINTEE)),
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
                return Ok(if is_known { array } else { unfinished(array, ITEMS) });
            }
            if is_output {
                let array = Member { dir: spanned(Direction::Out), ..array };
                return Ok(if matches!(self.shape(to), Shape::Value) {
                    array
                } else {
                    unfinished(array, OWNERSHIP)
                });
            }
        }
        let member = typed(self.pointer_text(to, site)?);
        let todo = match self.shape(to) {
            _ if is_const && self.is_one_description(members, index, to) => return Ok(member),
            _ if is_const => LENGTH,
            Shape::Handle(_) => DIRECTION_AND_OWNERSHIP,
            _ => DIRECTION_AND_LENGTH,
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
                Member { owns: spanned(Ownership::New), ..pointer }
            }
            Shape::Handle(_) => unfinished(pointer, OWNERSHIP),
            Shape::Text if is_function && !gives_length => Member { optional: true, ..typed("string") },
            Shape::Callback => unfinished(pointer, CALLED),
            Shape::Text | Shape::Pointer(_) | Shape::Hidden => unfinished(pointer, LENGTH_AND_OWNERSHIP),
        }))
    }
}

impl Members<'_, '_> {
    fn site(&self, index: usize) -> Site<'_> {
        Site { owner: self.owner, member: &self.slots[index].name }
    }
}

fn typed(ty: impl Into<String>) -> Member {
    Member { r#type: Some(text(ty)), ..Member::default() }
}

fn unfinished(member: Member, todo: &str) -> Member {
    Member { todo: Some(text(todo)), ..member }
}

fn is_user_data(name: &str) -> bool {
    words::contains(name, &["user", "payload", "client", "cookie", "closure"])
}
