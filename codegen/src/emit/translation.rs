//! For each release whose functions differ from today's, a package with that release's exports.

use super::Job;
use super::dispatch::{args, failure, method_name, params, returns, symbol_versions};
use super::manifest::{self, Dependency};
use super::rust::{self, c_type, ident};
use crate::model::{Api, Function, Release, Translation, TypeDef, TypeKind};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

pub fn jobs(api: &Api) -> Vec<Job<'_>> {
    let mut jobs = Vec::new();
    for release in &api.releases {
        let Some(translation) = &release.translation else { continue };
        let part = release.package_part();
        let path = |name: &str| format!("{part}/src/{name}.rs");
        jobs.extend([
            rust::file(path("lib"), move || root(api, release)),
            rust::file(path("exports"), move || exports(api, translation)),
            rust::file(path("translate"), move || translate(api, translation)),
            rust::file(path("types"), move || types(api, translation)),
            manifest::package(
                api,
                part.clone(),
                &[Dependency::Sibling("sys"), Dependency::Runtime(&["loader"])],
            ),
        ]);
    }
    jobs
}

fn root(api: &Api, release: &Release) -> TokenStream {
    let doc = rust::module_doc(&format!(
        "The exports of {} as {} has them. A `cdylib` that depends on this package implements `Translate`, and \
         names that value in `export!`.",
        api.name, release.name
    ));
    let symbol = format!("{}_tenon_translator", api.prefix);
    quote! {
        #doc
        #![allow(non_camel_case_types, non_snake_case, unsafe_op_in_unsafe_fn, unused, clippy::all)]

        mod exports;
        mod translate;
        pub mod types;

        pub use translate::Translate;

        #[doc = " Names the value that implements [`Translate`]."]
        #[macro_export]
        macro_rules! export {
            ($translator:expr) => {
                #[unsafe(export_name = #symbol)]
                static TRANSLATOR: &dyn $crate::Translate = &$translator;
            };
        }

        unsafe extern "Rust" {
            #[link_name = #symbol]
            static TRANSLATOR: &'static dyn Translate;
        }
    }
}

fn exports(today: &Api, Translation { api, .. }: &Translation) -> TokenStream {
    let exports = api.functions.iter().map(|function| {
        let (name, method, args) = (ident(&function.item.c_name), method_name(api, function), args(function));
        let (params, returns) = (params(api, function), returns(api, function));
        let panicked = failure(api, function, rust::enumerator(today, today.results.internal));
        quote! {
            #[unsafe(no_mangle)]
            unsafe extern "C" fn #name(#(#params),*) #returns {
                guard(#panicked, || TRANSLATOR.#method(#args))
            }
        }
    });
    let versions = symbol_versions(api, api.functions.iter().map(|function| &function.item.c_name));
    quote! {
        #![doc = " The release's entry points."]
        use crate::TRANSLATOR;
        use crate::types::*;
        use core::ffi::*;
        use tenon_runtime::loader::guard;

        #(#exports)*
        #versions
    }
}

fn translate(today: &Api, Translation { api, changed, .. }: &Translation) -> TokenStream {
    let method = |function: &Function| {
        let (name, method, args) = (ident(&function.item.c_name), method_name(api, function), args(function));
        let (params, returns) = (params(api, function), returns(api, function));
        let body = match changed.contains(&function.item.c_name) {
            true => quote!(;),
            false => quote!({ (self.today().#name)(#args) }),
        };
        quote!(unsafe fn #method(&self, #(#params),*) #returns #body)
    };
    let (required, passed_on): (Vec<_>, Vec<_>) =
        api.functions.iter().partition(|function| changed.contains(&function.item.c_name));
    let methods = required.into_iter().chain(passed_on).map(method);
    let sys = ident(&today.crate_name("sys"));
    quote! {
        #![doc = " From the release's calls to today's."]
        use crate::types::*;
        use core::ffi::*;

        #[doc = " A function that has changed must be written. Any other is passed on, unless it is overridden."]
        pub trait Translate: Sync {
            #[doc = " The functions of today's loader."]
            fn today(&self) -> &#sys::Functions;
            #(#methods)*
        }
    }
}

fn types(today: &Api, Translation { api, own_types, .. }: &Translation) -> TokenStream {
    let sys = ident(&today.crate_name("sys"));
    let definitions = own_types.iter().map(|&id| definition(api, &api[id]));
    quote! {
        #![doc = " The release's types: today's, but for those that are defined here."]
        use core::ffi::*;
        pub use #sys::*;

        #(#definitions)*
    }
}

fn definition(api: &Api, definition: &TypeDef) -> TokenStream {
    let name = ident(&definition.item.c_name);
    let fields = definition.fields().iter().map(|field| {
        let (name, ty) = (ident(&field.name), c_type(api, &field.c_type()));
        quote!(pub #name: #ty)
    });
    match &definition.kind {
        TypeKind::Struct(_) => quote!(#[repr(C)] #[derive(Clone, Copy)] pub struct #name { #(#fields),* }),
        TypeKind::Union(_) => quote!(#[repr(C)] #[derive(Clone, Copy)] pub union #name { #(#fields),* }),
        TypeKind::Handle(_) => quote!(pub type #name = *mut c_void;),
        TypeKind::Alias(target) => {
            let target = c_type(api, &target.c_type());
            quote!(pub type #name = #target;)
        }
        TypeKind::Callback(callback) => {
            let params = callback.params.iter().map(|param| c_type(api, &param.c_type()));
            let returns = callback.returns.iter().map(|ty| c_type(api, &ty.c_type()));
            quote!(pub type #name = Option<unsafe extern "C" fn(#(#params),*) #(-> #returns)*>;)
        }
        TypeKind::Enum(enumeration) => {
            let names = enumeration.values.iter().map(|value| ident(&value.item.name));
            let values = enumeration.values.iter().map(|value| Literal::u32_unsuffixed(value.value as u32));
            quote! {
                #[repr(transparent)]
                #[derive(Clone, Copy, PartialEq, Eq)]
                pub struct #name(pub u32);
                impl #name { #(pub const #names: Self = Self(#values);)* }
            }
        }
    }
}
