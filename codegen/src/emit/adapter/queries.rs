//! Queries as enums whose variants each hold a reply of the right type.

use super::naming::{self, Generics, Site};
use super::{objects, output};
use crate::emit::rust::{doc, enumerator, ident};
use crate::model::{Api, Member, Primitive, Role, Type, TypeId};
use crate::plan::adapter::{kind_of, queries, replies_with_handles};
use proc_macro2::TokenStream;
use quote::quote;

/// The reply's type, and how to make it from `_destination`.
fn reply(api: &Api, answer: &Type) -> (TokenStream, TokenStream) {
    let handles = |reply: TokenStream, kind| {
        let (object, kind) =
            (objects::object_type(api, kind, Site::Definition), objects::converter(api, kind));
        (quote!(reply::#reply<'a, #object>), quote!(reply::#reply::new(_destination, #kind)))
    };
    // These values are copied as they are, so only a type with the layout of the C one will do.
    let values = |reply: TokenStream, ty: &Type| {
        let ty = match api.unaliased(ty) {
            Type::String => quote!(*const c_char),
            _ => output::rust_type(api, ty, Site::Definition),
        };
        (quote!(reply::#reply<'a, #ty>), quote!(reply::#reply::new(_destination)))
    };
    let byte_buffer = Type::Pointer { to: Box::new(Type::Primitive(Primitive::U8)), mutable: true };
    match api.unaliased(answer) {
        Type::String => (quote!(reply::Text<'a>), quote!(reply::Text::new(_destination))),
        Type::Bytes => values(quote!(List), answer),
        Type::List(of) if **of == byte_buffer => {
            (quote!(reply::Buffers<'a>), quote!(reply::Buffers::new(_destination)))
        }
        Type::List(of) => {
            kind_of(api, of).map_or_else(|| values(quote!(List), of), |kind| handles(quote!(Handles), kind))
        }
        _ => kind_of(api, answer)
            .map_or_else(|| values(quote!(Value), answer), |kind| handles(quote!(Handle), kind)),
    }
}

fn enum_of(api: &Api, query: &Member) -> TypeId {
    match api.unaliased(&query.ty) {
        Type::Named(id) => *id,
        _ => unreachable!("a query parameter's type is an enum"),
    }
}

pub fn generics(api: &Api, enumeration: TypeId) -> Generics {
    Generics { lifetime: true, adapter: replies_with_handles(api, enumeration) }
}

/// The method's parameter for `query`: its type, and the shim's value.
pub fn argument(api: &Api, query: &Member, site: Site) -> (TokenStream, TokenStream) {
    let enumeration = enum_of(api, query);
    let (name, generics, place) =
        (naming::named(api, enumeration), generics(api, enumeration).apply(site), ident(&query.name));
    (quote!(query::#name #generics), quote!(query::#name::new(#place, _destination)?))
}

/// The query for a reference count, which shims answer themselves, and the type of its answer.
pub fn reference_count(api: &Api, query: &Member) -> Option<(TokenStream, TokenStream)> {
    let (id, answer) =
        queries(api, enum_of(api, query)).find(|(id, _)| api[*id].role == Some(Role::ReferenceCount))?;
    Some((enumerator(api, id), output::rust_type(api, answer, Site::Function)))
}

fn definition(api: &Api, enumeration: TypeId) -> TokenStream {
    let item = &api[enumeration].item;
    let (name, raw, generics) =
        (naming::named(api, enumeration), ident(&item.c_name), generics(api, enumeration));
    let (variants, arms): (Vec<_>, Vec<_>) = queries(api, enumeration)
        .map(|(id, answer)| {
            let (doc, variant, value) =
                (doc(&api[id].item.doc), naming::variant(&api[id].item.name), enumerator(api, id));
            let (ty, make) = reply(api, answer);
            (quote!(#doc #variant(#ty)), quote!(#value => Self::#variant(#make)))
        })
        .unzip();
    let is_u32 = api[enumeration].as_enum().is_some_and(|it| it.repr == Primitive::U32);
    let cast = (!is_u32).then(|| quote!(as u32));
    let (doc, declared, applied) = (doc(&item.doc), generics.declare(), generics.apply(Site::Definition));
    quote! {
        #doc
        #[non_exhaustive]
        pub enum #name #declared { #(#variants),* }

        impl #declared #name #applied {
            pub(crate) fn new(_query: #raw, _destination: reply::Destination<'a>) -> Result<Self> {
                Ok(match _query {
                    #(#arms,)*
                    _ => return Err(unknown(_query.0 #cast)),
                })
            }
        }
    }
}

pub fn module(api: &Api) -> TokenStream {
    let definitions =
        api.type_ids().filter(|id| queries(api, *id).next().is_some()).map(|id| definition(api, id));
    let (first, last) = (api.private_range.start(), api.private_range.end());
    quote! {
        //! Queries. Match on one, and answer through the reply that it holds.
        //!
        //! A reference count never gets this far: the shim answers it.
        #![allow(dead_code)]

        use crate::prelude::*;

        /// A value from the range that later additions take is a query that this adapter is too old for.
        fn unknown(query: u32) -> Error {
            if (#first..=#last).contains(&query) {
                Error::unsupported_query()
            } else {
                Fault::UnknownValue("the query").into()
            }
        }

        #(#definitions)*
    }
}
