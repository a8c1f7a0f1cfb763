//! An input, whether a parameter or a field, as the safe Rust value that an adapter sees.
//!
//! A shape that has no safe form stays a raw pointer, which only `unsafe` code can follow.

use super::naming::{self, Site};
use super::objects;
use crate::emit::rust::{self, enumerator, ident};
use crate::model::{Api, Direction, Expr, ExprKind, ExprType, Member, Operator, Primitive, Type, TypeKind};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

pub struct Input {
    pub ty: TokenStream,
    /// Makes the value, inside an `unsafe` block.
    pub value: TokenStream,
    /// Whether `value` uses `?`.
    pub fallible: bool,
}

impl Input {
    fn infallible(ty: TokenStream, value: TokenStream) -> Self {
        Self { ty, value, fallible: false }
    }

    fn fallible(ty: TokenStream, value: TokenStream) -> Self {
        Self { ty, value, fallible: true }
    }

    /// From a value of `Option<ty>` that is `None` for a null pointer.
    fn nullable(member: &Member, ty: TokenStream, value: TokenStream, fallible: bool) -> Self {
        let name = &member.name;
        if member.optional {
            Self { ty: quote!(Option<#ty>), value, fallible }
        } else {
            Self::fallible(ty, quote!(input::required(#value, #name)?))
        }
    }
}

/// The members that are lowered together.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub api: &'a Api,
    pub members: &'a [Member],
    /// Whether they are the fields of `self.0`, not parameters.
    pub fields: bool,
    pub site: Site,
}

/// Whether a value of this type holds no pointer, so that Rust can use it as it is.
pub fn is_plain(api: &Api, ty: &Type) -> bool {
    match ty {
        Type::Primitive(_) => true,
        Type::Array { of, .. } => is_plain(api, of),
        Type::Named(id) => match &api[*id].kind {
            TypeKind::Alias(target) => is_plain(api, target),
            TypeKind::Enum(_) => true,
            TypeKind::Struct(structure) => {
                structure.fields.iter().all(|field| !field.is_indirect() && is_plain(api, &field.ty))
            }
            _ => false,
        },
        _ => false,
    }
}

pub fn is_truth(api: &Api, ty: &Type) -> bool {
    *api.unaliased(ty) == Type::Primitive(Primitive::Bool8)
}

/// The Rust type that has the layout of `ty` and is safe to read: a plain value, or a struct's view.
pub fn readable(api: &Api, ty: &Type) -> Option<TokenStream> {
    match ty {
        Type::Primitive(primitive) => Some(rust::primitive(*primitive)),
        Type::Array { of, len, .. } => {
            let (of, len) = (readable(api, of)?, Literal::u64_unsuffixed(*len));
            Some(quote!([#of; #len]))
        }
        Type::Named(id) if *id == api.results.enumeration => Some(quote!(Code)),
        Type::Named(id) => match &api[*id].kind {
            TypeKind::Alias(target) if !is_plain(api, target) => readable(api, target),
            TypeKind::Alias(_) | TypeKind::Enum(_) | TypeKind::Struct(_) => {
                let name = naming::named(api, *id);
                Some(quote!(types::#name))
            }
            _ => None,
        },
        _ => None,
    }
}

impl Scope<'_> {
    pub fn place(&self, name: &str) -> TokenStream {
        let name = ident(name);
        if self.fields { quote!(self.0.#name) } else { quote!(#name) }
    }

    pub fn lower(&self, member: &Member) -> Input {
        self.lower_at(member, &self.place(&member.name))
    }

    pub fn lower_at(&self, member: &Member, place: &TokenStream) -> Input {
        self.safe_form(member, place)
            .unwrap_or_else(|| Input::infallible(rust::c_type(self.api, &member.c_type()), place.clone()))
    }

    /// Whether `member` is the length of an array whose slice says it already.
    pub fn is_implied_length(&self, member: &Member) -> bool {
        self.arrays_counted_by(member).any(|array| {
            array.dir == Direction::In
                && self.is_bare_slice(array)
                && self.safe_form(array, &quote!(array)).is_some()
        })
    }

    /// Whether `member` is the length of `array` and of nothing else.
    pub fn counts_only(&self, member: &Member, array: &Member) -> bool {
        let mut arrays = self.arrays_counted_by(member);
        arrays.next().is_some_and(|first| first.name == array.name) && arrays.next().is_none()
    }

    /// A length as a `usize`, if it is simple enough to work out here.
    pub fn length(&self, expr: &Expr) -> Option<TokenStream> {
        let number = |value: u64| Literal::usize_suffixed(value as usize);
        Some(match (&expr.kind, &expr.ty) {
            (ExprKind::Integer(value), _) => number(*value).into_token_stream(),
            (ExprKind::Constant(id), _) => {
                number(self.api[*id].integer()?.try_into().ok()?).into_token_stream()
            }
            (ExprKind::Member(name), ExprType::Value(ty)) if matches!(self.api.unaliased(ty), Type::Primitive(kind) if kind.is_integer()) =>
            {
                let place = self.place(name);
                quote!(#place as usize)
            }
            (ExprKind::Binary(left, operator @ (Operator::Add | Operator::Multiply), right), _) => {
                let (left, right) = (self.length(left)?, self.length(right)?);
                let method =
                    if *operator == Operator::Add { quote!(saturating_add) } else { quote!(saturating_mul) };
                quote!(usize::#method(#left, #right))
            }
            _ => return None,
        })
    }

    /// The arrays that reach the adapter alongside `count` and have it as their length.
    fn arrays_counted_by<'s>(&'s self, count: &'s Member) -> impl Iterator<Item = &'s Member> {
        let bundle = |member: &Member| super::bundles::bundle_of(self.api, member, self.members);
        self.members.iter().filter(move |array| {
            array.len.as_ref().and_then(Expr::as_member) == Some(&count.name)
                && bundle(array) == bundle(count)
        })
    }

    /// An optional array needs no `Option` when it has a count of its own: absent is then the same as empty.
    fn is_bare_slice(&self, array: &Member) -> bool {
        let count = array.len.as_ref().and_then(Expr::as_member);
        let count = self.members.iter().find(|member| Some(member.name.as_str()) == count);
        !array.optional
            || (array.ty != Type::Bytes && count.is_some_and(|count| self.counts_only(count, array)))
    }

    fn safe_form(&self, member: &Member, place: &TokenStream) -> Option<Input> {
        match (member.dir, &member.len) {
            (Direction::In, Some(len)) => self.array(member, place, &self.length(len)?),
            (Direction::In, None) => self.single(member, place),
            _ => None,
        }
    }

    fn single(&self, member: &Member, place: &TokenStream) -> Option<Input> {
        let (api, name, reference) = (self.api, &member.name, self.site.reference());
        if let Some(kind) = objects::kind_of(api, &member.ty) {
            let (object, kind) = (objects::object_type(api, kind, self.site), objects::converter(api, kind));
            return Some(if member.optional {
                Input::fallible(
                    quote!(Option<#reference Ref<#object>>),
                    quote!(#kind.optional(&#place, #name)?),
                )
            } else {
                Input::fallible(quote!(#reference Ref<#object>), quote!(#kind.object(&#place, #name)?))
            });
        }
        let text = || Input::nullable(member, quote!(#reference CStr), quote!(input::text(#place)), false);
        Some(match api.unaliased(&member.ty) {
            Type::Primitive(Primitive::Bool8) => Input::infallible(quote!(bool), quote!(#place != 0)),
            Type::String => text(),
            Type::Pointer { to, .. } if **to == Type::Primitive(Primitive::Char) => text(),
            Type::Address { .. } => {
                Input::nullable(member, quote!(Address), quote!(input::address(#place)), false)
            }
            Type::Opaque { .. } => Input::infallible(quote!(Opaque), quote!(Opaque(#place as _))),
            Type::Pointer { to, .. } => {
                let to = readable(api, to)?;
                let value = quote!(input::reference(#place.cast(), #name)?);
                Input::nullable(member, quote!(#reference #to), value, true)
            }
            Type::Named(id) if api[*id].as_callback().is_some() => {
                let callback = naming::named(api, *id);
                let data = self.members.iter().find(|data| data.data_of.as_ref() == Some(name));
                let data = data.map_or(quote!(core::ptr::null_mut()), |data| {
                    let data = self.place(&data.name);
                    quote!(#data as _)
                });
                let value = quote!(#place.map(|_function| types::#callback(_function, Opaque(#data))));
                Input::nullable(member, quote!(types::#callback), value, false)
            }
            _ if is_plain(api, &member.ty) => Input::infallible(readable(api, &member.ty)?, place.clone()),
            _ => {
                let view = readable(api, &member.ty)?;
                Input::infallible(quote!(#reference #view), quote!(&*(&raw const #place).cast()))
            }
        })
    }

    fn array(&self, member: &Member, place: &TokenStream, len: &TokenStream) -> Option<Input> {
        let (api, name, reference) = (self.api, &member.name, self.site.reference());
        let check = match member.on_null.map(|code| enumerator(api, code)) {
            Some(code) => quote!(.map_err(|_fault| Error::fault(#code, _fault))?),
            None => quote!(?),
        };
        let bare = self.is_bare_slice(member);
        let slice = |pointer| match bare {
            true => quote!(input::slice(#pointer, #len, #name)#check),
            false => quote!(input::optional_slice(#pointer, #len, #name)#check),
        };
        let wrap = |ty| if bare { ty } else { quote!(Option<#ty>) };

        if let Some(kind) = objects::kind_of(api, &member.ty) {
            let (object, kind) = (objects::object_type(api, kind, self.site), objects::converter(api, kind));
            let handles = slice(place.clone());
            let value = match bare {
                true => quote!(#kind.objects(#handles, #name)#check),
                false => quote!(#handles.map(|_handles| #kind.objects(_handles, #name)).transpose()#check),
            };
            return Some(Input::fallible(wrap(quote!(#reference [Ref<#object>])), value));
        }
        let items = slice(quote!(#place.cast()));
        let item = match (api.unaliased(&member.ty), &member.item_lens) {
            (Type::Pointer { to, .. }, Some(lens)) if bare => {
                let lens = self.members.iter().find(|member| member.name == *lens)?;
                let sizes = *api.unaliased(&lens.ty) == Type::Primitive(Primitive::Usize);
                let (count, to) = (self.length(lens.len.as_ref().filter(|_| sizes)?)?, readable(api, to)?);
                let (lens, lifetime) = (self.place(&lens.name), self.site.lifetime());
                let value = quote!(Slices::new(#items, input::slice(#lens, #count, #name)?, #name)?);
                return Some(Input::fallible(quote!(Slices<#lifetime, #to>), value));
            }
            (Type::Bytes, _) => quote!(u8),
            (Type::Address { .. }, _) => quote!(Address),
            _ => readable(api, &member.ty)?,
        };
        Some(Input::fallible(wrap(quote!(#reference [#item])), items))
    }
}
