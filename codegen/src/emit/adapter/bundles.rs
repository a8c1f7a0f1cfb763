//! Groups of parameters that an adapter receives as one value.

use super::method::{Argument, Method};
use super::naming::{self, Generics, Site};
use crate::emit::rust::{doc, ident};
use crate::model::names::snake;
use crate::model::{Api, GroupId};
use crate::plan::Siblings;
use proc_macro2::{Ident, TokenStream};
use quote::quote;

/// The bundle as a method's parameter: its name, its type and the shim's value.
pub fn parameter(
    api: &Api,
    group: GroupId,
    fields: &[Argument<'_>],
    site: Site,
) -> (Ident, TokenStream, TokenStream) {
    let name = naming::type_name(&api[group].item.qualified_name(api));
    let types = fields.iter().map(|field| &field.ty);
    let generics = Generics::of(&quote!(#(#types)*)).apply(site);
    let (names, values) = (fields.iter().map(|field| &field.name), fields.iter().map(|field| &field.value));
    (
        ident(&snake(&api[group].item.name)),
        quote!(args::#name #generics),
        quote!(args::#name { #(#names: #values),* }),
    )
}

pub fn module(api: &Api) -> TokenStream {
    let definitions =
        (0..api.groups.len()).map(GroupId).filter(|group| api[*group].bundle).filter_map(|group| {
            let mut users = super::functions(api);
            let user = users.find(|user| {
                let siblings = Siblings { api, members: &user.params };
                user.params.iter().any(|param| siblings.bundle(param) == Some(group))
            })?;
            let method = Method::new(api, user, Site::Definition);
            let fields = method.arguments.iter().filter(|argument| method.bundle_of(argument) == Some(group));
            let fields = fields.map(|Argument { member, name, ty, .. }| {
                let doc = doc(&member.doc);
                quote!(#doc pub #name: #ty,)
            });
            let (item, fields) = (&api[group].item, fields.collect());
            let (doc, name, generics) = (
                doc(&item.doc),
                naming::type_name(&item.qualified_name(api)),
                Generics::of(&fields).declare(),
            );
            Some(quote!(#doc pub struct #name #generics { #fields }))
        });
    quote! {
        //! Arguments that many methods share.

        use crate::prelude::*;

        #(#definitions)*
    }
}
