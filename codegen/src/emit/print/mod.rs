//! The `print` package: tables that describe each type and function, for the runtime's printer.

mod exports;
mod tables;

pub use exports::{Exports, exports};
pub use tables::table_name;

use super::Job;
use super::manifest::{self, Dependency};
use super::outcome::Freers;
use super::rust::{self, ident};
use crate::model::{Api, Layouts};
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use std::sync::Arc;

/// The modules that are the same for every API.
const FIXED: [(&str, &str); 2] = [
    ("print/src/export.rs", include_str!("../../../templates/print/export.rs")),
    ("print/src/values.rs", include_str!("../../../templates/print/values.rs")),
];

pub fn jobs(api: &Api) -> Vec<Job<'_>> {
    let mut jobs = vec![
        manifest::package(api, "print", &[Dependency::Sibling("sys"), Dependency::Runtime(&["print"])]),
        rust::file("print/src/lib.rs", || root(api)),
        rust::file("print/src/tables.rs", || index(api)),
    ];
    jobs.extend(FIXED.map(|(path, text)| rust::fixed(path, text)));
    let shared = Arc::new((Layouts::new(api), Freers::of(api)));
    jobs.extend(api.topic_ids().map(|id| {
        let (path, shared) = (format!("print/src/tables/{}.rs", ident(&api[id].name)), shared.clone());
        rust::file(path, move || tables::of_topic(api, &shared.0, &shared.1, id))
    }));
    jobs
}

fn root(api: &Api) -> TokenStream {
    let doc = rust::module_doc(&format!("The values and calls of {} as text.", api.name));
    let sys = ident(&api.crate_name("sys"));
    let named = |id: crate::model::TypeId| ident(&api[id].item.c_name);
    let (result, function) = (named(api.results.enumeration), named(api.function_enum));
    let results = &api.results;
    let [success, too_small, null, unknown] =
        [results.success, results.invalid_size, results.null_pointer, results.invalid_enum]
            .map(|id| rust::enumerator(api, id));
    quote! {
        #doc
        #![allow(non_upper_case_globals, unused)]

        #[macro_use]
        mod values;

        #[doc(hidden)]
        pub mod export;
        pub mod tables;

        pub use values::*;

        use #sys as sys;
        use sys::{#function as Function, #result as Status};

        const SUCCESS: Status = sys::#success;
        const TOO_SMALL: Status = sys::#too_small;
        const NULL_POINTER: Status = sys::#null;
        const UNKNOWN_FUNCTION: Status = sys::#unknown;
    }
}

fn index(api: &Api) -> TokenStream {
    let topics: Vec<_> = api.topics.iter().map(|topic| ident(&topic.name)).collect();
    let (chains, results) = (tables::chains(api), table_name(api, &api[api.results.enumeration].item));
    let naming = if api.library.is_some() { "`of_` and its name" } else { "its name" };
    let doc =
        rust::module_doc(&format!("A table for each enum, struct, union and function, under {naming} in C."));
    let arms = api.functions.iter().map(|function| {
        let (id, name) = (Literal::u32_unsuffixed(function.id), table_name(api, &function.item));
        quote!(#id => Some(&#name),)
    });
    quote! {
        #doc
        #(mod #topics;)*
        #(pub use self::#topics::*;)*
        use ::tenon_runtime::print::{Chain, Enumeration, Field, Length, Record, Shape::*};

        static RETURNED_CODE: Field = Field::new("return", Enum(&#results));

        #chains

        #[doc = " The function with this id."]
        pub fn function(id: u32) -> Option<&'static Record> {
            match id { #(#arms)* _ => None }
        }
    }
}
