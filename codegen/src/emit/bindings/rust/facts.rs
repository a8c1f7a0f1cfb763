//! What the modules that serve any API need to know of this one.

use super::{failures, forms};
use crate::emit::rust::ident;
use crate::emit::validation;
use crate::model::{Direction, Member, Type};
use crate::plan::Plan;
use proc_macro2::TokenStream;
use quote::quote;

pub fn module(plan: &Plan) -> TokenStream {
    let (api, results) = (plan.api, &plan.api.results);
    let codes =
        [results.success, results.internal, results.invalid_size, results.uninitialized, results.unsupported];
    let [success, internal, invalid_size, uninitialized, unsupported] =
        codes.map(|id| forms::enumerator(api, id));
    let served = match &api.library {
        Some(file) => by_library(plan, file),
        None => by_adapters(plan),
    };
    quote! {
        #![doc = " What the modules that serve any API need to know of this one."]
        use crate::prelude::*;

        pub const SUCCESS: Code = #success;
        pub const INTERNAL: Code = #internal;
        pub const INVALID_SIZE: Code = #invalid_size;
        pub const UNINITIALIZED: Code = #uninitialized;
        pub const UNSUPPORTED: Code = #unsupported;

        #served
    }
}

fn by_library(plan: &Plan, file: &str) -> TokenStream {
    let variable = format!("{}_LIBRARY", plan.api.prefix.to_ascii_uppercase());
    quote! {
        pub const NOUN: &str = "library";
        pub const FILES: &[&str] = &[#file];
        pub const LIBRARY_VARIABLE: &str = #variable;
        pub const EXCUSE_LEAK: Option<&str> = None;

        #[doc = " A field of `sys::Functions`, which is `None` if the library lacks the function."]
        pub fn present<F_>(function: Option<F_>) -> Option<F_> { function }

        #[doc = " What every handle can do with threads, which for a library is nothing."]
        pub trait Threads {}
        impl<H_> Threads for H_ {}
    }
}

fn by_adapters(plan: &Plan) -> TokenStream {
    let api = plan.api;
    let (prefix, file) = (&api.prefix, format!("lib{}_loader.so", api.prefix));
    let (soname, variable) = (format!("{file}.0"), format!("{}_LOADER_LIBRARY", prefix.to_ascii_uppercase()));
    let excuse_leak = validation::excuse_symbol(api);
    let argument = |param: &Member| match (param.dir, api.unaliased(&param.ty)) {
        (Direction::In, _) => quote!(_adapter.cast()),
        (_, Type::String) => quote!(&raw mut message),
        _ => quote!(&mut 0),
    };
    let ask = failures::last_error(plan).map(|(function, _)| {
        let (name, args) = (ident(&function.item.c_name), function.params.iter().map(argument));
        quote!(unsafe { (library::opened().#name)(#(#args),*) };)
    });
    quote! {
        pub const PREFIX: &str = #prefix;
        pub const NOUN: &str = "loader";
        pub const FILES: &[&str] = &[#soname, #file];
        pub const LIBRARY_VARIABLE: &str = #variable;
        pub const EXCUSE_LEAK: Option<&str> = Some(#excuse_leak);

        #[doc = " A field of `sys::Functions`, which can be called even if the loader lacks the function."]
        #[inline(always)]
        pub fn present<F_>(function: F_) -> Option<F_> { Some(function) }

        #[doc = " What every handle can do with threads."]
        pub trait Threads: Send + Sync {}
        impl<H_: Send + Sync> Threads for H_ {}

        pub unsafe fn last_error(_adapter: *mut c_void) -> *const c_char {
            let mut message = ptr::null();
            #ask
            message
        }
    }
}
