//! The `api` package: the API in safe Rust, as far as the spec shows it to be safe.

mod builders;
mod callbacks;
mod calls;
mod causes;
mod copies;
mod facts;
mod failures;
mod fetching;
pub mod forms;
mod futures;
mod giving;
mod handles;
mod methods;
mod taking;

use crate::emit::Job;
use crate::emit::manifest::{self, Dependency};
use crate::emit::rust::{self, ident};
use crate::model::{Constant, Item, TopicId, TypeId, TypeKind};
use crate::plan::Plan;
use proc_macro2::TokenStream;
use quote::quote;
use std::sync::Arc;

const DEPENDENCIES: &[Dependency] =
    &[Dependency::Sibling("sys"), Dependency::Published(r#"libloading = "0.9""#)];

/// The modules that are the same for every API.
const FIXED: [(&str, &str); 8] = [
    ("closures", include_str!("../../../../templates/rust/closures.rs")),
    ("error", include_str!("../../../../templates/rust/error.rs")),
    ("fetch", include_str!("../../../../templates/rust/fetch.rs")),
    ("future", include_str!("../../../../templates/rust/future.rs")),
    ("given", include_str!("../../../../templates/rust/given.rs")),
    ("library", include_str!("../../../../templates/rust/library.rs")),
    ("objects", include_str!("../../../../templates/rust/objects.rs")),
    ("received", include_str!("../../../../templates/rust/received.rs")),
];

/// The module that is the same for every API that adapters serve.
const OF_ADAPTERS: (&str, &str) = ("adapters", include_str!("../../../../templates/rust/adapters.rs"));

/// The module that is the same for every API that one library serves.
const OF_LIBRARY: (&str, &str) = ("ledger", include_str!("../../../../templates/rust/ledger.rs"));

pub fn jobs<'a>(plan: &Arc<Plan<'a>>) -> Vec<Job<'a>> {
    let api = plan.api;
    let file = |path: &str, tokens: fn(&Plan) -> TokenStream| {
        let plan = Arc::clone(plan);
        rust::file(format!("api/src/{path}"), move || tokens(&plan))
    };
    let mut jobs = vec![
        manifest::package(api, "api", DEPENDENCIES),
        file("lib.rs", root),
        file("facts.rs", facts::module),
        file("callbacks.rs", callbacks::module),
        file("causes.rs", causes::module),
        file("topics.rs", topics),
    ];
    let fixed = FIXED.into_iter().chain([own_module(plan)]);
    jobs.extend(fixed.map(|(name, text)| rust::fixed(format!("api/src/{name}.rs"), text)));
    jobs.extend(api.topic_ids().map(|id| {
        let plan = Arc::clone(plan);
        rust::file(format!("api/src/topics/{}.rs", ident(&api[id].name)), move || topic(&plan, id))
    }));
    jobs
}

fn own_module(plan: &Plan) -> (&'static str, &'static str) {
    if plan.api.library.is_some() { OF_LIBRARY } else { OF_ADAPTERS }
}

fn root(plan: &Plan) -> TokenStream {
    let doc = rust::module_doc(&format!(
        "{}, for Rust. {}\n\nA handle is an owned value: cloning retains it, and dropping releases it. What the \
         spec cannot prove safe is `unsafe`. The {} is opened at the first call.",
        plan.api.name,
        plan.api.doc,
        if plan.api.library.is_some() { "library" } else { "loader" },
    ));
    let (sys, own) = (ident(&plan.api.crate_name("sys")), ident(own_module(plan).0));
    quote! {
        #doc
        #![allow(dead_code, deprecated, non_camel_case_types, non_snake_case, non_upper_case_globals)]
        #![allow(unused_imports, unused_macros, unused_mut, unused_parens, unused_unsafe)]
        #![allow(clippy::all)]

        #[macro_use]
        mod objects;
        #[macro_use]
        mod received;

        mod #own;
        mod callbacks;
        mod causes;
        mod closures;
        mod error;
        mod facts;
        mod fetch;
        pub mod future;
        mod given;
        mod library;
        mod topics;

        pub use ::#sys as sys;
        #[doc(hidden)]
        pub use closures::is_in_callback;
        pub use error::{Error, Result};
        pub use library::{functions, open};
        pub use objects::{Extends, Handle};
        pub use topics::*;

        mod prelude {
            pub(crate) use crate::{#own, callbacks, closures, error, facts, fetch, given, library, received};
            pub use crate::*;
            pub use std::ffi::{CStr, c_char, c_int, c_long, c_longlong, c_schar, c_short};
            pub use std::ffi::{c_uchar, c_uint, c_ulong, c_ulonglong, c_ushort, c_void};
            pub use std::marker::PhantomData;
            pub use std::mem::ManuallyDrop;
            pub use std::ptr::{self, NonNull};
        }
    }
}

fn topics(plan: &Plan) -> TokenStream {
    let names: Vec<_> = plan.api.topics.iter().map(|topic| ident(&topic.name)).collect();
    quote! {
        #![doc = " One module for each file of the spec."]
        #(mod #names;)*
        #(pub use self::#names::*;)*
    }
}

fn topic(plan: &Plan, id: TopicId) -> TokenStream {
    let api = plan.api;
    let doc = rust::module_doc(&api[id].doc);
    let is_here = |ty: &TypeId| api[*ty].item.topic == id;
    let constants =
        plan.constants.iter().filter(|(_, it)| it.item.topic == id).map(|(name, it)| constant(name, it));
    let types = api.type_ids().filter(is_here).map(|ty| named_type(plan, ty));
    let builders = plan.builders.iter().filter(|it| is_here(&it.id)).map(|it| builders::builder(plan, it));
    let copies = plan.copies.iter().filter(|(ty, _)| is_here(ty));
    let copies = copies.map(|(ty, fields)| copies::definition(plan, *ty, fields));
    let aliases = plan.aliases.iter().filter(|(_, ty)| is_here(ty)).map(|(alias, ty)| {
        let (alias, name) = (ident(alias), forms::name(plan, *ty));
        quote!(pub use self::#name as #alias;)
    });
    let methods = methods::of_topic(plan, id);
    quote! {
        #doc
        use crate::prelude::*;

        #(#constants)*
        #(#types)*
        #(#builders)*
        #(#copies)*
        #(#aliases)*
        #methods
    }
}

fn constant(name: &str, constant: &Constant) -> TokenStream {
    let (doc, name, raw) = (item_doc(&constant.item), ident(name), ident(&constant.item.c_name));
    if constant.ty.is_some() || constant.float().is_some() {
        return quote!(#[doc(inline)] pub use crate::sys::#raw as #name;);
    }
    let ty = rust::constant_type(constant);
    quote!(#doc pub const #name: #ty = sys::#raw;)
}

/// An enum or a handle.
fn named_type(plan: &Plan, id: TypeId) -> TokenStream {
    match plan.api[id].kind {
        TypeKind::Enum(_) => {
            let (doc, name, raw) =
                (item_doc(&plan.api[id].item), forms::name(plan, id), forms::sys_name(plan.api, id));
            quote!(#doc pub type #name = #raw; as_it_is!(#name);)
        }
        TypeKind::Handle(_) => handles::definition(plan, id),
        _ => TokenStream::new(),
    }
}

fn item_doc(item: &Item) -> TokenStream {
    let (doc, advice) = (rust::doc(&item.doc), item.deprecated.iter());
    quote!(#doc #(#[deprecated = #advice])*)
}

/// `unsafe`, after a section that lists `obligations`; nothing if there are none.
fn safety(obligations: &[String]) -> (TokenStream, TokenStream) {
    if obligations.is_empty() {
        return Default::default();
    }
    let list = rust::doc_list(obligations.iter().cloned());
    (quote!(#[doc = ""] #[doc = " # Safety"] #list), quote!(unsafe))
}
