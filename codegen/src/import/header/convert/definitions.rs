//! The types that the spec gets, and their names.

use super::records::opaque;
use super::type_text::Site;
use super::typedefs::handle;
use super::{Converter, Reason};
use crate::import::header::naming::Space;
use crate::import::header::survey::{Handle, Opaque};
use crate::import::header::words;
use crate::read::c_header::{Kind, Layout, Origin, Signature, Tagged, Type};
use serde_yaml::Value;

/// What becomes a type of the spec.
#[derive(Debug, Clone)]
pub enum Definition<'h> {
    Typedef(&'h str),
    /// A struct, a union or an enum, with the typedef that stands for it.
    Tagged(usize),
    /// A handle that C writes out.
    Pointer(Opaque<'h>),
    /// A pointer to a function that C writes out, with the name of the member that has it.
    Callback(&'h Signature, String),
    Exotic(&'h str, Layout),
    /// Macros that C has no type for, by their index among the groups.
    Group(usize),
}

pub type Body = Result<(&'static str, Value), Reason>;

impl<'h> Definition<'h> {
    pub fn of_handle(handle: Handle<'h>) -> Self {
        match handle {
            Handle::Typedef(name) => Self::Typedef(name),
            Handle::To(opaque) => Self::Pointer(opaque),
        }
    }

    pub fn of_opaque(opaque: Opaque<'h>) -> Self {
        match opaque {
            Opaque::Struct(index) => Self::Tagged(index),
            Opaque::Void(name) => Self::Typedef(name),
        }
    }
}

impl<'h> Converter<'_, 'h> {
    pub(super) fn typedef_definition(&self, name: &str) -> Definition<'h> {
        let (name, typedef) =
            self.header.typedefs.get_key_value(name).expect("a typedef is listed before its uses");
        match typedef.ty.kind {
            Kind::Tagged(index) if self.header.tagged[index].typedef() == Some(name) => {
                Definition::Tagged(index)
            }
            _ => Definition::Typedef(name),
        }
    }

    pub(super) fn id(&self, definition: &Definition<'h>) -> String {
        match definition {
            Definition::Typedef(name) | Definition::Exotic(name, _) => (*name).to_owned(),
            Definition::Tagged(index) => tagged_id(&self.header.tagged[*index], *index),
            Definition::Pointer(opaque) => format!("{} *", self.id(&Definition::of_opaque(*opaque))),
            // Members of one name and type share a callback. Without a name, nothing says that they are alike.
            Definition::Callback(signature, member) => self
                .header
                .declare(&Type::plain(Kind::Function(Box::new((*signature).clone()))).pointer(), member),
            Definition::Group(index) => format!("#{}", self.survey.groups[*index].values[0]),
        }
    }

    /// Names the API's types before anything uses one, so that the best names go to those that users see most.
    pub(super) fn name_own_types(&mut self) {
        let header = self.header;
        let mut own = Vec::new();
        for (name, typedef) in header.typedefs.iter().filter(|(name, it)| self.is_wanted(name, &it.origin)) {
            let is_built_in = self.as_primitive(&Type::plain(Kind::Typedef(name.clone()))).is_some();
            if !is_built_in && !matches!(self.typedef_definition(name), Definition::Tagged(_)) {
                own.push((Definition::Typedef(name), &typedef.origin));
            }
        }
        for (index, tagged) in header.tagged.iter().enumerate() {
            let definition = Definition::Tagged(index);
            let is_named = tagged.tag.is_some() || !tagged.typedefs.is_empty();
            let typedef = tagged.typedef().map(|name| &header.typedefs[name].origin);
            let origin =
                tagged.origin.iter().chain(typedef).find(|it| self.is_wanted(&self.id(&definition), it));
            if let Some(origin) = origin.filter(|_| is_named && self.survey.sole_handle(index).is_none()) {
                own.push((definition, origin));
                if let Some(&Handle::To(opaque)) = self.survey.handles.get(&Opaque::Struct(index)) {
                    own.push((Definition::Pointer(opaque), origin));
                }
            }
        }
        for (&opaque, handle) in &self.survey.handles {
            if let (Opaque::Void(name), Handle::To(_)) = (opaque, handle)
                && self.is_wanted(name, &header.typedefs[name].origin)
            {
                own.push((Definition::Pointer(opaque), &header.typedefs[name].origin));
            }
        }
        own.sort_by_cached_key(|(definition, origin)| {
            let is_regular = self
                .c_identifier(definition)
                .is_some_and(|it| self.naming.is_regular(self.pattern_of(definition), it));
            (!self.is_handle(definition), !is_regular, origin.place)
        });
        for (definition, _) in own {
            // It fails only for what is left out already.
            let _ = self.refer(definition, Site { owner: "", member: "" });
        }
    }

    pub(super) fn is_handle(&self, definition: &Definition) -> bool {
        match definition {
            Definition::Typedef(name) => self.survey.handle_typedefs.contains(name),
            other => matches!(other, Definition::Pointer(_)),
        }
    }

    pub(super) fn pattern_of(&self, definition: &Definition) -> &crate::model::Pattern {
        let conventions = &self.naming.conventions;
        if matches!(definition, Definition::Typedef(_)) && self.is_handle(definition) {
            &conventions.handle
        } else {
            &conventions.ty
        }
    }

    /// The typedef or the tag that its name is made from.
    pub(super) fn c_identifier(&self, definition: &Definition<'h>) -> Option<&'h str> {
        match definition {
            Definition::Typedef(name) => Some(name),
            Definition::Tagged(index) => {
                let tagged = &self.header.tagged[*index];
                tagged.typedef().or(tagged.tag.as_ref()).map(String::as_str)
            }
            Definition::Pointer(opaque) => self.c_identifier(&Definition::of_opaque(*opaque)),
            _ => None,
        }
    }

    /// The name of `definition` before any clash.
    pub(super) fn plain_type_name(&self, definition: &Definition<'h>) -> Option<String> {
        Some(self.naming.plain_name(self.pattern_of(definition), self.c_identifier(definition)?))
    }

    /// The spec's name of `definition`, which gets an item if it has none.
    pub(super) fn refer(&mut self, definition: Definition<'h>, site: Site) -> Result<String, Reason> {
        let id = self.id(&definition);
        self.uses.push(id.clone());
        if let Some(name) = self.types.get(&id) {
            return Ok(name.clone());
        }
        if let Some(reason) = self.setbacks.reason_to_leave_out(&id) {
            let is_named = self.c_identifier(&definition).is_some();
            return Err(if is_named {
                format!("it needs `{id}`, which is left out")
            } else {
                reason.to_owned()
            });
        }
        let in_place = format!("{}_{}", site.owner, site.member).trim_matches('_').to_owned();
        let wishes = match (&definition, self.plain_type_name(&definition)) {
            (Definition::Tagged(index), Some(plain)) => {
                vec![plain.clone(), format!("{plain}_{}", self.header.tagged[*index].keyword.as_str())]
            }
            (_, Some(plain)) => {
                let whole = self.c_identifier(&definition).unwrap_or_default().trim_start_matches('_');
                vec![plain.clone(), whole.replace('$', "_"), format!("{plain}_type")]
            }
            (Definition::Callback(..), _) if site.member.len() > 4 => {
                vec![format!("{}_fn", site.member), in_place]
            }
            (Definition::Exotic(spelling, _), _) => {
                let words = words::lower(spelling).into_iter().filter(|it| it != "attribute" && it != "size");
                vec![words.collect::<Vec<_>>().join("_")]
            }
            _ => vec![in_place],
        };
        let name = self.naming.take(Space::Type, &wishes.iter().map(String::as_str).collect::<Vec<_>>());
        self.types.insert(id, name.clone());
        self.pending.push_back((definition, name.clone()));
        Ok(name)
    }

    pub(super) fn origin(&self, definition: &Definition<'h>) -> Option<&'h Origin> {
        match definition {
            Definition::Typedef(name) => Some(&self.header.typedefs[*name].origin),
            Definition::Tagged(index) => self.header.tagged[*index].origin.as_ref(),
            Definition::Pointer(opaque) => self.origin(&Definition::of_opaque(*opaque)),
            Definition::Group(index) => {
                Some(&self.header.constants[self.survey.groups[*index].values[0]].origin)
            }
            Definition::Callback(..) | Definition::Exotic(..) => None,
        }
    }

    pub(super) fn define(&mut self, definition: &Definition<'h>, name: String) {
        let place = self.origin(definition).map(|origin| origin.place);
        self.add(&self.id(definition), name, place, |this, name| {
            let spelling = this.spelling(definition, name);
            match definition {
                Definition::Typedef(c_name) => this.typedef(c_name, name, spelling),
                Definition::Tagged(index) => this.tagged(*index, name, spelling),
                Definition::Pointer(opaque) => {
                    let to = this.refer(Definition::of_opaque(*opaque), Site { owner: name, member: "" })?;
                    Ok(handle(Some(format!("mut {to}")), spelling))
                }
                Definition::Callback(signature, _) => this.callback(signature, name, spelling, true),
                Definition::Exotic(c_type, layout) => Ok(opaque(Some(c_type), Some(*layout), spelling)),
                Definition::Group(index) => this.enumeration(*index, name, spelling),
            }
        });
    }
}

/// The id of the struct, union or enum that is number `index` in its header.
pub fn tagged_id(tagged: &Tagged, index: usize) -> String {
    tagged.typedef().cloned().or_else(|| tagged.tag_name()).unwrap_or_else(|| format!("#{index}"))
}
