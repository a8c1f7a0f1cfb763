//! C's types in the words of a spec.

use super::{Converter, Definition, Reason, text};
use crate::import::header::survey::Handle;
use crate::model::Primitive;
use crate::read::c_header::{Keyword, Kind, Type};
use crate::read::syntax::Text;

/// Where a type is used, for the name of one that C writes out in place.
#[derive(Clone, Copy)]
pub struct Site<'s> {
    pub owner: &'s str,
    pub member: &'s str,
}

impl<'h> Converter<'_, 'h> {
    /// The value of the key `type` for `ty`.
    pub(super) fn type_text(&mut self, ty: &'h Type, site: Site) -> Result<String, Reason> {
        if let Some(target) = self.expansion(ty) {
            return self.type_text(target, site);
        }
        match &ty.kind {
            Kind::Void => Err("it has a value of the type `void`".to_owned()),
            Kind::VaList => Err("it has a `va_list` that is no parameter".to_owned()),
            Kind::Function(_) => Err("it has a function where a value is needed".to_owned()),
            Kind::Pointer(to) => self.pointer_text(to, site),
            Kind::Array(item, length) => {
                Ok(format!("array {} {}", length.unwrap_or(0), self.type_text(item, site)?))
            }
            _ => self.name_of(ty, site),
        }
    }

    pub(super) fn pointer_text(&mut self, to: &'h Type, site: Site) -> Result<String, Reason> {
        let handle = self.survey.opaque(to).and_then(|opaque| self.survey.handles.get(&opaque));
        if let Some(&handle) = handle.filter(|handle| !self.setbacks.is_left_out(&self.handle_id(**handle))) {
            return self.refer(Definition::of_handle(handle), site);
        }
        let is_const = self.is_const(to);
        match self.header.kind(to) {
            Kind::Void | Kind::VaList => Ok(if is_const { "const opaque" } else { "opaque" }.to_owned()),
            Kind::Function(_) => self.callback_name(to, site),
            _ => Ok(format!("{} {}", if is_const { "ref" } else { "mut" }, self.type_text(to, site)?)),
        }
    }

    /// The callback that is a pointer to `function`.
    pub(super) fn callback_name(&mut self, function: &'h Type, site: Site) -> Result<String, Reason> {
        match &function.kind {
            Kind::Function(signature) => {
                self.refer(Definition::Callback(signature, site.member.to_owned()), site)
            }
            _ => match self.expansion(function) {
                Some(target) => self.callback_name(target, site),
                None => self.name_of(function, site),
            },
        }
    }

    /// The one word for a type that is no pointer and no array.
    fn name_of(&mut self, ty: &'h Type, site: Site) -> Result<String, Reason> {
        if let Some(primitive) = self.as_primitive(ty) {
            return Ok(primitive.name().to_owned());
        }
        match &ty.kind {
            Kind::Typedef(name) => self.refer(self.typedef_definition(name), site),
            Kind::Tagged(index) => self.refer(Definition::Tagged(*index), site),
            Kind::Exotic { spelling, layout: Some(layout) } => {
                self.refer(Definition::Exotic(spelling, *layout), site)
            }
            _ => Err(format!("a spec has no type like `{}`", self.header.declare(ty, ""))),
        }
    }

    pub(super) fn as_primitive(&self, ty: &Type) -> Option<Primitive> {
        let c_name = match &ty.kind {
            Kind::Scalar("_Bool") => "bool",
            Kind::Scalar(name) => name,
            Kind::Typedef(name) if name.ends_with("_t") => name,
            _ => return None,
        };
        Primitive::all().find(|primitive| primitive.c_name() == c_name && *primitive != Primitive::Bool8)
    }

    /// What the typedef `ty` stands for, if the spec is to have no item for it.
    pub(super) fn expansion(&self, ty: &Type) -> Option<&'h Type> {
        let Kind::Typedef(name) = &ty.kind else { return None };
        let typedef = &self.header.typedefs[name];
        if self.as_primitive(ty).is_some() || self.existing.types.contains_key(name) {
            return None;
        }
        if !matches!(self.typedef_definition(name), Definition::Typedef(_)) {
            return None;
        }
        let is_private = name.starts_with('_') && !self.header.is_own(&typedef.origin);
        let is_needless = is_private && !self.survey.handle_typedefs.contains(name.as_str());
        (is_needless || self.setbacks.leaves_out(name)).then_some(&typedef.ty)
    }

    pub(super) fn is_const(&self, ty: &Type) -> bool {
        ty.is_const
            || match &ty.kind {
                Kind::Typedef(name) => self.is_const(&self.header.typedefs[name].ty),
                Kind::Array(item, _) => self.is_const(item),
                _ => false,
            }
    }

    /// The value of the key `c_type` for `ty`, if its `type` would lose a qualifier.
    pub(super) fn c_type(&mut self, ty: &'h Type, site: Site) -> Result<Option<Text>, Reason> {
        if self.is_const_value(ty) || self.loses_qualifier(ty) {
            return Ok(Some(text(self.exact_text(ty, site)?)));
        }
        Ok(None)
    }

    fn is_const_value(&self, ty: &Type) -> bool {
        ty.is_const
            || self.expansion(ty).is_some_and(|target| self.is_const_value(target))
            || matches!(&ty.kind, Kind::Array(item, _) if self.is_const_value(item))
    }

    /// Whether it has a `volatile`, a handle that points to a `const`, or a pointer to a `va_list`.
    pub(super) fn loses_qualifier(&self, ty: &'h Type) -> bool {
        if let Some(target) = self.expansion(ty) {
            return ty.is_volatile || self.loses_qualifier(target);
        }
        ty.is_volatile
            || match &ty.kind {
                Kind::Pointer(to) => {
                    self.survey.opaque(to).is_some() && self.is_const(to)
                        || to.kind == Kind::VaList
                        || self.loses_qualifier(to)
                }
                Kind::Array(item, _) => self.loses_qualifier(item),
                _ => false,
            }
    }

    /// `ty` with all of its qualifiers.
    pub(super) fn exact_text(&mut self, ty: &'h Type, site: Site) -> Result<String, Reason> {
        Ok(format!("{}{}", ty.qualifiers(), self.exact_unqualified(ty, site)?))
    }

    pub(super) fn exact_unqualified(&mut self, ty: &'h Type, site: Site) -> Result<String, Reason> {
        if let Some(target) = self.expansion(ty) {
            return self.exact_text(target, site);
        }
        match &ty.kind {
            _ if self.is_any_void(ty) => Ok("void".to_owned()),
            Kind::VaList => Ok("va_list".to_owned()),
            Kind::Pointer(to) if matches!(self.header.kind(to), Kind::Function(_)) => {
                self.callback_name(to, site)
            }
            Kind::Pointer(to) if to.is_const && !to.is_volatile => {
                Ok(format!("ref {}", self.exact_unqualified(to, site)?))
            }
            Kind::Pointer(to) => Ok(format!("mut {}", self.exact_text(to, site)?)),
            Kind::Array(item, length) => {
                Ok(format!("array {} {}", length.unwrap_or(0), self.exact_text(item, site)?))
            }
            _ => self.name_of(ty, site),
        }
    }

    fn is_any_void(&self, ty: &'h Type) -> bool {
        *self.header.kind(ty) == Kind::Void && self.survey.opaque(ty).is_none()
    }

    pub(super) fn handle_id(&self, handle: Handle<'h>) -> String {
        self.id(&Definition::of_handle(handle))
    }

    /// Fails if Rust could not pass a `ty` as C does, since it knows only the size of some part of it.
    pub(super) fn check_passable(&self, ty: &Type) -> Result<(), Reason> {
        match self.header.kind(ty) {
            Kind::Exotic { spelling, .. } => {
                Err(format!("it passes a `{spelling}` by value, which Rust cannot"))
            }
            Kind::Array(item, _) => self.check_passable(item),
            Kind::Tagged(index) if self.header.tagged[*index].keyword != Keyword::Enum => {
                let record = &self.header.tagged[*index];
                if record.layout.is_none() || self.setbacks.is_reduced(&self.id(&Definition::Tagged(*index)))
                {
                    return Err(format!(
                        "it passes `{}` by value, whose fields the spec lacks",
                        record.spelling()
                    ));
                }
                record.fields.iter().try_for_each(|field| self.check_passable(&field.ty))
            }
            _ => Ok(()),
        }
    }
}
