//! What parameters and fields have in common. A fact that their types and names leave in doubt becomes a `todo`.

use super::type_text::Site;
use super::{Converter, Definition, text};
use crate::import::header::naming::{folded, is_name};
use crate::import::header::survey::Handle;
use crate::model::names;
use crate::read::c_header::{Kind, Signature, Type};
use crate::read::syntax::Member;
use std::collections::HashSet;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Context {
    Function,
    Callback,
    Record,
}

/// What kind of facts a type leaves open.
pub enum Shape<'h> {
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
pub struct Slot<'h> {
    pub name: String,
    /// The header gives it a name.
    pub is_named: bool,
    pub ty: &'h Type,
}

/// The members of one function, callback or struct.
pub struct Members<'m, 'h> {
    pub owner: &'m str,
    pub context: Context,
    pub slots: Vec<Slot<'h>>,
    pub signature: Option<&'h Signature>,
}

impl<'h> Converter<'_, 'h> {
    /// Gives each member a name that a spec can have, and that no other has.
    pub(super) fn slots(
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
            if context != Context::Record
                && self.is_ordinary_name(&name)
                && !self.header.functions.contains_key(&name)
            {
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
        let is_tag = |name: &str| self.header.tagged.iter().any(|tagged| tagged.tag.as_deref() == Some(name));
        match handle.map(|name| names::snake(&name)) {
            _ if context == Context::Record => format!("unnamed{}", index + 1),
            Some(name) if !self.is_ordinary_name(&name) && !is_tag(&name) => name,
            Some(_) => "handle".to_owned(),
            None => format!("arg{}", index + 1),
        }
    }

    pub(super) fn shape(&self, ty: &'h Type) -> Shape<'h> {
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
    pub(super) fn is_plain(&self, ty: &'h Type) -> bool {
        matches!(self.shape(ty), Shape::Value | Shape::Handle(_))
    }

    /// Whether it is a `const char *` that C writes out.
    pub(super) fn is_text(&self, ty: &Type) -> bool {
        matches!(&ty.kind, Kind::Pointer(to) if *self.header.kind(to) == Kind::Scalar("char") && self.is_const(to) && !to.is_volatile)
    }
}

impl Members<'_, '_> {
    pub(super) fn site(&self, index: usize) -> Site<'_> {
        Site { owner: self.owner, member: &self.slots[index].name }
    }
}

pub fn typed(ty: impl Into<String>) -> Member {
    Member { r#type: Some(text(ty)), ..Member::default() }
}

pub fn unfinished(member: Member, todo: &str) -> Member {
    Member { todo: Some(text(todo)), ..member }
}
