//! The `sys` package: the C API as Rust sees it, under its C names.

mod functions;
mod presets;
mod records;
mod types;

use super::{Job, manifest, rust};
use crate::model::{Api, Layouts, TopicId, TypeDef};
use proc_macro2::TokenStream;
use quote::quote;
use std::sync::Arc;

const BITS: &str = include_str!("../../../templates/sys/bits.rs");
const LOOKUP: &str = include_str!("../../../templates/sys/lookup.rs");
const NEWTYPES: &str = include_str!("../../../templates/sys/newtypes.rs");

pub fn jobs(api: &Api) -> Vec<Job<'_>> {
    let mut jobs = vec![
        manifest::package(api, "sys", &[]),
        rust::file("sys/src/lib.rs", || root(api)),
        rust::file("sys/src/topics.rs", || topics(api)),
        rust::fixed("sys/src/newtypes.rs", NEWTYPES),
    ];
    if api.library.is_some() {
        jobs.push(rust::file("sys/src/functions.rs", || functions::of_library(api)));
    } else {
        jobs.push(rust::file("sys/src/functions.rs", || functions::by_name(api)));
        jobs.push(rust::file("sys/src/tables.rs", || functions::tables(api)));
        jobs.push(rust::fixed("sys/src/lookup.rs", LOOKUP));
    }
    if has_bit_fields(api) {
        jobs.push(rust::fixed("sys/src/bits.rs", BITS));
    }
    let layouts = Arc::new(Layouts::new(api));
    for id in api.topic_ids() {
        let (path, layouts) = (format!("sys/src/topics/{}.rs", rust::ident(&api[id].name)), layouts.clone());
        jobs.push(rust::file(path, move || topic(api, &layouts, id)));
    }
    jobs
}

fn has_bit_fields(api: &Api) -> bool {
    api.types.iter().flat_map(TypeDef::fields).any(|field| field.bits.is_some() && !field.is_anonymous)
}

fn root(api: &Api) -> TokenStream {
    let doc = rust::module_doc(&format!(
        "{}, as C declares it. Nothing is linked: link a library that has the functions, or look them up \
         with `Functions::load`.",
        api.name
    ));
    let bits = has_bit_fields(api).then(|| {
        quote!(
            mod bits;
        )
    });
    let [lookup, tables, use_tables] = [
        quote!(
            #[macro_use]
            mod lookup;
        ),
        quote!(
            mod tables;
        ),
        quote!(
            pub use tables::*;
        ),
    ]
    .map(|line| api.library.is_none().then_some(line));
    quote! {
        #doc
        #![no_std]
        #![allow(non_camel_case_types, non_snake_case, non_upper_case_globals, unused_imports, unused_macros)]
        #![allow(clippy::type_complexity)]

        #lookup
        #[macro_use]
        mod newtypes;

        #bits
        mod functions;
        #tables
        mod topics;

        pub use functions::Functions;
        pub use newtypes::{Query, Shape};
        #use_tables
        pub use topics::*;
    }
}

fn topics(api: &Api) -> TokenStream {
    let (mut names, mut paths) = (Vec::new(), Vec::new());
    for topic in &api.topics {
        let name = rust::ident(&topic.name);
        // A module would hide a type of the same name.
        let is_type = api.types.iter().any(|definition| name == definition.item.c_name);
        let path = format!("topics/{name}.rs");
        paths.push(is_type.then(|| quote!(#[path = #path])));
        names.push(if is_type { quote::format_ident!("_{name}") } else { name });
    }
    quote! {
        #![doc = " One module for each file of the spec."]
        #(#paths mod #names;)*
        #(pub use self::#names::*;)*
    }
}

fn topic(api: &Api, layouts: &Layouts, id: TopicId) -> TokenStream {
    let doc = rust::module_doc(&api[id].doc);
    let constants = api.constants.iter().filter(|constant| constant.item.topic == id).map(types::constant);
    let types =
        api.type_ids().filter(|ty| api[*ty].item.topic == id).map(|ty| types::definition(api, layouts, ty));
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
