//! The package against which adapters are written: safe traits, and the C shims that call them.

mod base;
mod bundles;
mod callbacks;
mod error;
mod export;
mod input;
mod method;
mod naming;
mod objects;
mod output;
mod queries;
mod shims;
pub mod surface;
mod traits;
mod views;

use super::Job;
use super::manifest::{self, Dependency};
use super::rust::{self, ident};
use crate::model::{Api, Function};
use proc_macro2::TokenStream;
use quote::quote;

pub fn jobs(api: &Api) -> Vec<Job<'_>> {
    let mut jobs = vec![
        manifest::package(api, "adapter", &[Dependency::Sibling("sys"), Dependency::Runtime(&[])]),
        rust::file("adapter/src/lib.rs", || root(api)),
        rust::file("adapter/src/error.rs", || error::module(api)),
        rust::file("adapter/src/objects.rs", || objects::module(api)),
        rust::file("adapter/src/export.rs", || export::module(api)),
        rust::file("adapter/src/args.rs", || bundles::module(api)),
        rust::file("adapter/src/query.rs", || queries::module(api)),
        rust::file("adapter/src/api.rs", || traits::index(api)),
        rust::file("adapter/src/base.rs", || base::index(api)),
        rust::file("adapter/src/shims.rs", || shims::index(api)),
        rust::file("adapter/src/types.rs", || views::index(api)),
    ];
    for class in classes(api) {
        let module = naming::class_module(class);
        jobs.push(rust::file(format!("adapter/src/api/{module}.rs"), move || traits::module(api, class)));
        jobs.push(rust::file(format!("adapter/src/base/{module}.rs"), move || base::module(api, class)));
        jobs.push(rust::file(format!("adapter/src/shims/{module}.rs"), move || shims::module(api, class)));
    }
    for topic in views::topics(api) {
        let module = ident(&api[topic].name);
        jobs.push(rust::file(format!("adapter/src/types/{module}.rs"), move || views::module(api, topic)));
    }
    jobs
}

fn functions(api: &Api) -> impl Iterator<Item = &Function> {
    api.functions.iter().filter(|function| function.reaches_adapters())
}

fn functions_of<'a>(api: &'a Api, class: &'a str) -> impl Iterator<Item = &'a Function> {
    functions(api).filter(move |function| function.class == class)
}

/// The classes that have a trait, sorted.
fn classes(api: &Api) -> Vec<&str> {
    let classes = functions(api).map(|function| function.class.as_str());
    classes.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

fn root(api: &Api) -> TokenStream {
    let sys = ident(&api.crate_name("sys"));
    let title = rust::module_doc(&format!("Write an adapter for {} in safe Rust.", api.name));
    quote! {
        #title
        //!
        //! Implement the traits of [`api`] that you need on a unit struct, and name it in [`export!`].
        //! Every method that you leave out answers that it is unsupported, unless you name a [`base`](mod@base) that has it.
        #![allow(non_snake_case, deprecated, unused_imports, unused_unsafe, clippy::all)]

        pub mod api;
        pub mod args;
        pub mod base;
        mod error;
        #[doc(hidden)]
        pub mod export;
        mod objects;
        pub mod query;
        mod shims;
        pub mod types;

        pub use error::{Code, Error, Result};
        pub use objects::{Objects, absent};
        pub use tenon_runtime::address::{Address, Opaque};
        pub use tenon_runtime::handshake::set_absence;
        pub use tenon_runtime::input::Slices;
        pub use tenon_runtime::object::{Ref, WeakRef, retain};
        pub use tenon_runtime::output::{InOut, Listing, Out};
        pub use tenon_runtime::reply::{self, Answered};
        pub use #sys as sys;

        /// What the modules of this crate have in scope.
        mod prelude {
            pub(crate) use crate::{Address, Answered, Code, Error, InOut, Listing, Objects, Opaque, Out, Ref, Result, Slices};
            pub(crate) use crate::{api, args, base, objects::kind, query, reply, types};
            pub(crate) use core::ffi::{CStr, c_char, c_int, c_long, c_longlong, c_schar, c_short};
            pub(crate) use core::ffi::{c_uchar, c_uint, c_ulong, c_ulonglong, c_ushort, c_void};
            pub(crate) use tenon_runtime::{fault::Fault, input, last_error, object};
            pub(crate) use #sys::*;
        }
    }
}
