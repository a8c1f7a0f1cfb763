//! The API's types as an adapter sees them.
//!
//! A type that holds no pointer is the C type under a Rust name. A struct that does is a view: it has the
//! C layout, only a shim can make a reference to one, and so its accessors are safe.

use super::callbacks;
use super::input::{Input, Scope};
use super::naming::{self, Generics, Site};
use crate::emit::rust::{doc, enumerator, ident};
use crate::model::{Api, EnumeratorId, Member, Role, Struct, TopicId, Type, TypeId, TypeKind};
use crate::plan::adapter::is_plain;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

pub fn topics(api: &Api) -> impl Iterator<Item = TopicId> {
    api.topic_ids().filter(|topic| api.types_of(*topic).any(|definition| definition.as_handle().is_none()))
}

pub fn index(api: &Api) -> TokenStream {
    let modules: Vec<_> = topics(api).map(|topic| ident(&api[topic].name)).collect();
    quote! {
        //! Enums, flags, structs and callbacks.
        //!
        //! A struct that holds pointers is a view of the caller's memory. Only a shim makes a reference to
        //! one, from a pointer that the C caller vouches for, which is why its accessors are sound.

        #(mod #modules;)*
        #(pub use self::#modules::*;)*

        /// A struct that can be a link of a chain.
        ///
        /// # Safety
        /// It must have the layout of the C struct that has this tag.
        pub unsafe trait Chained {
            /// The first field of the C struct, which tells one family of chained structs from another.
            type Tag;
            const TAG: Self::Tag;
        }
    }
}

pub fn module(api: &Api, topic: TopicId) -> TokenStream {
    let definitions = api.type_ids().filter(|id| api[*id].item.topic == topic).map(|id| {
        let item = &api[id].item;
        let (doc, name, c_name) = (doc(&item.doc), naming::named(api, id), ident(&item.c_name));
        match &api[id].kind {
            _ if id == api.results.enumeration => quote!(),
            _ if is_plain(api, &Type::Named(id)) => quote!(pub use crate::sys::#c_name as #name;),
            TypeKind::Callback(callback) => callbacks::definition(api, id, callback),
            TypeKind::Struct(structure) => {
                let view = view(api, id, structure);
                quote!(#doc #[repr(transparent)] pub struct #name(#c_name); #view)
            }
            _ => quote!(),
        }
    });
    quote! {
        use crate::prelude::*;

        #(#definitions)*
    }
}

fn view(api: &Api, id: TypeId, structure: &Struct) -> TokenStream {
    let name = naming::named(api, id);
    let scope = Scope { api, members: &structure.fields, fields: true, site: Site::Function };
    let mut unions = TokenStream::new();
    let shown = structure.fields.iter().filter(|field| {
        !matches!(field.role, Some(Role::Tag | Role::Next)) && field.data_of.is_none() && !field.is_padding()
    });
    let accessors: Vec<_> = shown
        .map(|field| {
            let input = match tagged_union(scope, id, field) {
                Some((definition, input)) => {
                    unions.extend(definition);
                    input
                }
                None if api[id].storage.is_packed => scope.lower_packed(field, &scope.place(&field.name)),
                None => scope.lower(field),
            };
            accessor(field, &structure.fields, input)
        })
        .collect();
    let (chain, c_name) = (chain(api, id, structure), ident(&api[id].item.c_name));
    let link = structure.tag.map(|tag| {
        let (ty, tag) = (ident(&api[tag.enumeration].item.c_name), enumerator(api, tag));
        quote!(unsafe impl types::Chained for #name { type Tag = #ty; const TAG: #ty = #tag; })
    });
    quote! {
        impl #name {
            #(#accessors)*
            #chain
            /// The C struct itself.
            pub fn as_raw(&self) -> &#c_name {
                &self.0
            }
        }

        #link
        #unions
    }
}

fn accessor(field: &Member, siblings: &[Member], Input { ty, value, fallible }: Input) -> TokenStream {
    let mut name = naming::member(field, siblings);
    if ["as_raw", "find", "chained_tags"].iter().any(|taken| name == taken) {
        name = format_ident!("{name}_");
    }
    let generics = Generics { lifetime: false, ..Generics::of(&ty) }.declare();
    let (ty, value) = if fallible { (quote!(Result<#ty>), quote!(Ok(#value))) } else { (ty, value) };
    let doc = doc(&field.doc);
    quote!(#doc #[inline] pub fn #name #generics(&self) -> #ty { unsafe { #value } })
}

fn chain(api: &Api, id: TypeId, structure: &Struct) -> Option<TokenStream> {
    let (tag, next) = (structure.field_with(Role::Tag)?, structure.field_with(Role::Next)?);
    let (c_name, tag_type) = (ident(&api[id].item.c_name), ident(&api.definition(&tag.ty)?.item.c_name));
    // The runtime reads a tag as 32 bits.
    let repr = api.primitive(&tag.ty).filter(|repr| repr.size() == 4 && tag.bits.is_none())?;
    let cast = repr.is_signed().then(|| quote!(.cast_signed()));
    let (tag, next) = (ident(&tag.name), ident(&next.name));
    let links = quote! {
        input::chain(self.0.#next.cast(), core::mem::offset_of!(#c_name, #tag), core::mem::offset_of!(#c_name, #next))
    };
    Some(quote! {
        /// The first struct of type `T` that is chained to this one.
        pub fn find<T: types::Chained<Tag = #tag_type>>(&self) -> Option<&T> {
            unsafe { #links.find(|link| link.0 #cast == T::TAG.0).map(|link| &*link.1.cast()) }
        }

        /// The tag of each struct that is chained to this one.
        pub fn chained_tags(&self) -> impl Iterator<Item = #tag_type> {
            unsafe { #links.map(|link| #tag_type(link.0 #cast)) }
        }
    })
}

/// A union with the field that selects its member: an enum with a variant for each tag, and how to read it.
fn tagged_union(scope: Scope<'_>, holder: TypeId, field: &Member) -> Option<(TokenStream, Input)> {
    let api = scope.api;
    let tag = scope.members.iter().find(|tag| field.tagged_by.as_ref() == Some(&tag.name))?;
    let (Type::Named(enumeration), false) = (api.unaliased(&tag.ty), field.is_indirect()) else {
        return None;
    };
    let (union, place) = (api.definition(&field.ty)?, scope.place(&field.name));
    let name = naming::type_name(&api[holder].tagged_union_name(api, field));

    let tags = api[*enumeration].as_enum()?.values.iter().enumerate().filter(|(_, tag)| !tag.derived);
    let (mut variants, mut arms, mut types) = (Vec::new(), Vec::new(), TokenStream::new());
    for (index, tag) in tags {
        let id = EnumeratorId { enumeration: *enumeration, index };
        let (doc, variant, pattern) =
            (doc(&tag.item.doc), naming::variant(&tag.item.name), enumerator(api, id));
        let payload = union.fields().iter().find(|member| member.when == Some(id)).map(|member| {
            let member_name = ident(&member.name);
            let call = member.bits.map(|_| quote!(()));
            let (scope, place) =
                (Scope { site: Site::Definition, ..scope }, quote!(#place.#member_name #call));
            if api[holder].storage.is_packed || union.storage.is_packed {
                scope.lower_packed(member, &place)
            } else {
                scope.lower_at(member, &place)
            }
        });
        let (ty, value) = payload.map(|Input { ty, value, .. }| (quote!((#ty)), quote!((#value)))).unzip();
        variants.push(quote!(#doc #variant #ty));
        arms.push(quote!(#pattern => #name::#variant #value));
        types.extend(ty);
    }
    let generics = Generics::of(&types);
    let (doc, declared, applied) = (doc(&union.item.doc), generics.declare(), generics.apply(Site::Function));
    let (tag_name, tag) = (&tag.name, scope.place(&tag.name));
    let value = quote!(match #tag { #(#arms,)* _ => return Err(Fault::UnknownValue(#tag_name).into()) });
    let definition = quote!(#doc #[non_exhaustive] pub enum #name #declared { #(#variants),* });
    Some((definition, Input { ty: quote!(#name #applied), value, fallible: true }))
}
