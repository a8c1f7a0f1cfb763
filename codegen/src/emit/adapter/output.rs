//! An output: the Rust value that an adapter gives, and how C gets it.

use super::input::readable;
use super::naming::Site;
use super::objects;
use crate::emit::rust;
use crate::model::{Api, Member, Ownership, Type};
use crate::plan::adapter::{is_plain, is_truth, kind_of};
use proc_macro2::TokenStream;
use quote::quote;

/// The type of one value. A struct that holds pointers is given in its C form.
pub fn rust_type(api: &Api, ty: &Type, site: Site) -> TokenStream {
    if let Some(kind) = kind_of(api, ty) {
        let object = objects::object_type(api, kind, site);
        return quote!(Ref<#object>);
    }
    match api.unaliased(ty) {
        _ if is_truth(api, ty) => quote!(bool),
        Type::String => quote!(&'static CStr),
        Type::Bytes => quote!(u8),
        Type::Address { .. } => quote!(Address),
        Type::Opaque { .. } => quote!(Opaque),
        _ if is_plain(api, ty) => readable(api, ty),
        _ => rust::c_type(api, &ty.c_type()),
    }
}

/// `value`, which has the type above, in its C form.
pub fn to_c(api: &Api, ty: &Type, owns: Ownership, value: &TokenStream) -> TokenStream {
    if let Some(kind) = kind_of(api, ty) {
        let kind = objects::converter(api, kind);
        return match owns {
            Ownership::New => quote!(#kind.give(#value)),
            Ownership::Permanent => quote!(#kind.give_permanent(#value)),
            _ => quote!(#kind.lend_owned(#value)),
        };
    }
    match api.unaliased(ty) {
        _ if is_truth(api, ty) => quote!(u8::from(#value)),
        Type::String => quote!(#value.as_ptr()),
        Type::Address { .. } => quote!(#value.as_ptr::<c_void>()),
        Type::Opaque { .. } => quote!(#value.0),
        _ => value.clone(),
    }
}

/// The type that an adapter gives for `member`, which has the type `ty`, and `value` of that type in its C form.
/// Memory that the caller frees is an address, which safe code cannot make up.
pub fn of_member(
    api: &Api,
    member: &Member,
    ty: &Type,
    site: Site,
    value: &TokenStream,
) -> (TokenStream, TokenStream) {
    if member.free_with.is_some() && api.is_pointer(ty) {
        return (quote!(Address), quote!(#value.as_ptr::<c_void>().cast()));
    }
    (rust_type(api, ty, site), to_c(api, ty, member.owns, value))
}
