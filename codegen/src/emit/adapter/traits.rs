//! One trait a class, with a method for each function.

use super::method::{Method, Special, special};
use super::naming::{self, Site};
use super::objects;
use crate::emit::rust::{self, doc};
use crate::model::{Api, Function};
use proc_macro2::TokenStream;
use quote::quote;

pub fn index(api: &Api) -> TokenStream {
    let classes = super::classes(api);
    let modules: Vec<_> = classes.iter().map(|class| naming::class_module(class)).collect();
    let traits = classes.iter().map(|class| naming::class_trait(class));
    quote! {
        //! The traits that an adapter implements, one for each class of functions.

        #(mod #modules;)*
        #(pub use self::#modules::#traits;)*
    }
}

pub fn module(api: &Api, class: &str) -> TokenStream {
    let name = naming::class_trait(class);
    let doc = doc(&format!("The functions that start with `{}{class}`.", api.prefix));
    let methods = super::functions_of(api, class).map(|function| method(api, function));
    quote! {
        use crate::prelude::*;

        #doc
        #[allow(unused_variables)]
        pub trait #name: Objects { #(#methods)* }
    }
}

pub fn method(api: &Api, function: &Function) -> TokenStream {
    let name = naming::method(api, function);
    let summary = format!("`{}`: {}", function.item.c_name, function.item.doc);
    match special(api, function) {
        Some(Special::Retain(_) | Special::LastError) => quote!(),
        Some(Special::Release(handle)) => {
            let note = "Called when the callers' last reference has gone. The default drops the object.";
            let (doc, param) = (doc(&format!("{summary}\n\n{note}")), naming::member(handle, []));
            let object =
                objects::kind_of(api, &handle.ty).map(|kind| objects::object_type(api, kind, Site::Method));
            quote!(#doc fn #name(#param: Ref<#object>) -> Result<()> { Ok(()) })
        }
        None => {
            let method = Method::new(api, function, Site::Method);
            let params = method.parameters().into_iter().map(|(name, ty, _)| quote!(#name: #ty));
            let returned = match method.returned.as_slice() {
                [(_, ty, _)] => ty.clone(),
                all => {
                    let types = all.iter().map(|(_, ty, _)| ty);
                    quote!((#(#types),*))
                }
            };
            let (doc, notes) = (doc(&summary), parameter_notes(&method));
            quote!(#doc #notes fn #name(#(#params),*) -> Result<#returned> { Err(Error::unsupported()) })
        }
    }
}

fn parameter_notes(method: &Method<'_>) -> TokenStream {
    let arguments = method.arguments.iter().filter(|argument| {
        method.bundle_of(argument).is_none()
            && argument.member.typed_by.is_none()
            && !argument.member.doc.is_empty()
    });
    let arguments = arguments.map(|argument| format!("`{}`: {}", argument.name, argument.member.doc));
    let returned = method.returned.iter().filter_map(|(member, ..)| *member);
    let returned = returned.map(|member| format!("Returns `{}`. {}", member.plain_name(), member.doc));
    rust::doc_list(arguments.chain(returned))
}
