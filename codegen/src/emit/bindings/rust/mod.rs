//! The `api` package: the API in safe Rust, as far as the spec shows it to be safe.

mod builders;
mod callbacks;
mod causes;
pub mod forms;
mod methods;

use crate::emit::manifest::{self, Dependency};
use crate::emit::rust::{self, ident};
use crate::emit::{Job, validation};
use crate::model::{Direction, Item, Member, TopicId, Type, TypeId};
use crate::plan::{Life, Plan};
use proc_macro2::TokenStream;
use quote::quote;
use std::sync::Arc;

const DEPENDENCIES: &[Dependency] =
    &[Dependency::Sibling("sys"), Dependency::Published(r#"libloading = "0.9""#)];

/// The modules that are the same for every API.
const FIXED: [(&str, &str); 6] = [
    ("error", include_str!("../../../../templates/rust/error.rs")),
    ("fetch", include_str!("../../../../templates/rust/fetch.rs")),
    ("given", include_str!("../../../../templates/rust/given.rs")),
    ("library", include_str!("../../../../templates/rust/library.rs")),
    ("objects", include_str!("../../../../templates/rust/objects.rs")),
    ("received", include_str!("../../../../templates/rust/received.rs")),
];

pub fn jobs<'a>(plan: &Arc<Plan<'a>>) -> Vec<Job<'a>> {
    let api = plan.api;
    let file = |path: &str, tokens: fn(&Plan) -> TokenStream| {
        let plan = Arc::clone(plan);
        rust::file(format!("api/src/{path}"), move || tokens(&plan))
    };
    let mut jobs = vec![
        manifest::package(api, "api", DEPENDENCIES),
        file("lib.rs", root),
        file("facts.rs", facts),
        file("callbacks.rs", callbacks::module),
        file("causes.rs", causes::module),
        file("topics.rs", topics),
    ];
    jobs.extend(FIXED.map(|(name, text)| rust::fixed(format!("api/src/{name}.rs"), text)));
    jobs.extend(api.topic_ids().map(|id| {
        let plan = Arc::clone(plan);
        rust::file(format!("api/src/topics/{}.rs", ident(&api[id].name)), move || topic(&plan, id))
    }));
    jobs
}

fn root(plan: &Plan) -> TokenStream {
    let doc = rust::module_doc(&format!(
        "{}, for Rust. {}\n\nA handle is an owned value: cloning retains it, and dropping releases it. What the \
         spec cannot prove safe is `unsafe`. The loader is opened at the first call.",
        plan.api.name, plan.api.doc,
    ));
    let sys = ident(&plan.api.crate_name("sys"));
    quote! {
        #doc
        #![allow(dead_code, deprecated, non_camel_case_types, non_snake_case, unused_imports, unused_macros, unused_mut, unused_unsafe)]
        #![allow(clippy::too_many_arguments, clippy::type_complexity, clippy::missing_safety_doc, clippy::new_without_default)]

        #[macro_use]
        mod objects;
        #[macro_use]
        mod received;

        mod callbacks;
        mod causes;
        mod error;
        mod facts;
        mod fetch;
        mod given;
        mod library;
        mod topics;

        pub use ::#sys as sys;
        #[doc(hidden)]
        pub use callbacks::is_in_callback;
        pub use error::{Error, Result};
        pub use library::{functions, open};
        pub use objects::{Extends, Handle};
        pub use topics::*;

        mod prelude {
            pub(crate) use crate::received::{self, Received as _};
            pub(crate) use crate::{callbacks, error, fetch, given, library};
            pub use crate::sys::*;
            pub use crate::*;
            pub use std::ffi::{CStr, c_char, c_int, c_void};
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

fn facts(plan: &Plan) -> TokenStream {
    let (api, results) = (plan.api, &plan.api.results);
    let (prefix, library) = (&api.prefix, format!("lib{}_loader.so", api.prefix));
    let variable = format!("{}_LOADER_LIBRARY", prefix.to_ascii_uppercase());
    let excuse_leak = validation::excuse_symbol(api);
    let [success, internal, invalid_size, uninitialized] =
        [results.success, results.internal, results.invalid_size, results.uninitialized]
            .map(|id| rust::enumerator(api, id));
    let argument = |param: &Member| match (param.dir, api.unaliased(&param.ty)) {
        (Direction::In, _) => quote!(_adapter.cast()),
        (_, Type::String) => quote!(&raw mut message),
        _ => quote!(&mut 0),
    };
    let ask = methods::last_error(plan).map(|(function, _)| {
        let (name, args) = (ident(&function.item.c_name), function.params.iter().map(argument));
        quote!(unsafe { (library::opened().#name)(#(#args),*) };)
    });
    quote! {
        #![doc = " What the modules that serve any API need to know of this one."]
        use crate::prelude::*;

        pub const PREFIX: &str = #prefix;
        pub const LIBRARY: &str = #library;
        pub const LIBRARY_VARIABLE: &str = #variable;
        pub const EXCUSE_LEAK: &str = #excuse_leak;
        pub const SUCCESS: Code = #success;
        pub const INTERNAL: Code = #internal;
        pub const INVALID_SIZE: Code = #invalid_size;
        pub const UNINITIALIZED: Code = #uninitialized;

        pub unsafe fn last_error(_adapter: *mut c_void) -> *const c_char {
            let mut message = ptr::null();
            #ask
            message
        }
    }
}

fn topic(plan: &Plan, id: TopicId) -> TokenStream {
    let api = plan.api;
    let doc = rust::module_doc(&api[id].doc);
    let constants =
        plan.constants.iter().filter(|(_, constant)| constant.item.topic == id).map(|(name, constant)| {
            let (doc, name, raw) = (item_doc(&constant.item), ident(name), ident(&constant.item.c_name));
            let ty = rust::constant_type(constant);
            quote!(#doc pub const #name: #ty = sys::#raw;)
        });
    let types = api.type_ids().filter(|ty| api[*ty].item.topic == id).map(|ty| named_type(plan, ty));
    let builders =
        plan.builders.iter().filter(|it| api[it.id].item.topic == id).map(|it| builders::builder(plan, it));
    let methods = methods::of_topic(plan, id);
    quote! {
        #doc
        use crate::prelude::*;

        #(#constants)*
        #(#types)*
        #(#builders)*
        #methods
    }
}

/// An enum or a handle.
fn named_type(plan: &Plan, id: TypeId) -> TokenStream {
    let definition = &plan.api[id];
    let (doc, name, raw) =
        (item_doc(&definition.item), forms::name(plan, id), ident(&definition.item.c_name));
    if definition.as_enum().is_some() {
        return quote!(#doc pub type #name = sys::#raw; as_it_is!(#name););
    }
    if definition.as_handle().is_none() {
        return TokenStream::new();
    }
    let (copied, life) = match plan.types.life(id) {
        Life::Counted { retain, release } => {
            let (retain, release) = (ident(&retain.item.c_name), ident(&release.item.c_name));
            (None, quote!(counted by #retain and #release))
        }
        Life::Unique { release } => {
            let release = ident(&release.item.c_name);
            (None, quote!(owned until #release))
        }
        Life::Permanent | Life::Unmanaged => (Some(quote!(Clone, Copy,)), quote!(copied)),
    };
    quote! {
        #doc
        #[repr(transparent)]
        #[derive(#copied Debug, PartialEq, Eq, Hash)]
        pub struct #name(NonNull<c_void>);
        handle!(#name: #raw, #life);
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
