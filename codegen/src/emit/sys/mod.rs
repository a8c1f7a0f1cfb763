//! The `sys` package: the C API as Rust sees it, under its C names.

mod functions;
mod presets;
mod types;

use super::{Job, manifest, rust};
use crate::model::{Api, TopicId};
use proc_macro2::TokenStream;
use quote::quote;

/// The modules that are the same for every API.
const FIXED: [(&str, &str); 2] = [
    ("sys/src/lookup.rs", include_str!("../../../templates/sys/lookup.rs")),
    ("sys/src/newtypes.rs", include_str!("../../../templates/sys/newtypes.rs")),
];

pub fn jobs(api: &Api) -> Vec<Job<'_>> {
    let mut jobs = vec![
        manifest::package(api, "sys", &[]),
        rust::file("sys/src/lib.rs", || root(api)),
        rust::file("sys/src/functions.rs", || functions::by_name(api)),
        rust::file("sys/src/tables.rs", || functions::tables(api)),
        rust::file("sys/src/topics.rs", || topics(api)),
    ];
    jobs.extend(FIXED.map(|(path, text)| rust::fixed(path, text)));
    jobs.extend(api.topic_ids().map(|id| {
        rust::file(format!("sys/src/topics/{}.rs", rust::ident(&api[id].name)), move || topic(api, id))
    }));
    jobs
}

fn root(api: &Api) -> TokenStream {
    let doc = rust::module_doc(&format!(
        "{}, as C declares it. Nothing is linked: link a library that has the functions, or look them up \
         with `Functions::load`.",
        api.name
    ));
    quote! {
        #doc
        #![no_std]
        #![allow(non_camel_case_types, non_snake_case, non_upper_case_globals, unused_imports, unused_macros)]
        #![allow(clippy::type_complexity)]

        #[macro_use]
        mod lookup;
        #[macro_use]
        mod newtypes;

        mod functions;
        mod tables;
        mod topics;

        pub use functions::Functions;
        pub use newtypes::{Query, Shape};
        pub use tables::*;
        pub use topics::*;
    }
}

fn topics(api: &Api) -> TokenStream {
    let names: Vec<_> = api.topics.iter().map(|topic| rust::ident(&topic.name)).collect();
    quote! {
        #![doc = " One module for each file of the spec."]
        #(mod #names;)*
        #(pub use self::#names::*;)*
    }
}

fn topic(api: &Api, id: TopicId) -> TokenStream {
    let doc = rust::module_doc(&api[id].doc);
    let constants = api.constants.iter().filter(|constant| constant.item.topic == id).map(types::constant);
    let types = api.types_of(id).map(|definition| types::definition(api, definition));
    let presets = api.presets.iter().filter(|preset| preset.item.topic == id);
    let presets = presets.map(|preset| presets::definition(api, preset));
    let functions = functions::of_topic(api, id);
    quote! {
        #doc
        use crate::*;
        use core::ffi::*;

        #(#constants)*
        #(#types)*
        #(#presets)*
        #functions
    }
}

/// The description of an item, with what to use instead if it is deprecated.
fn item_doc(item: &crate::model::Item) -> TokenStream {
    match &item.deprecated {
        Some(advice) => rust::doc(&format!("{}\n\nDeprecated: {advice}", item.doc)),
        None => rust::doc(&item.doc),
    }
}
