//! The `trace` package: the tracing and validation layers in front of an existing library.

mod effects;
mod functions;
mod resources;

use super::manifest::{self, Dependency, Runtime};
use super::rust::{self, ident};
use super::validation::{self, Checked, Walk};
use super::{BANNER, File, Job, Output, formulas, runtime};
use crate::model::{Api, Function, TopicId};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
pub(super) use resources::Resources;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use tenon_runtime::variables::Variables;

const DEPENDENCIES: &[Dependency] =
    &[Dependency::Sibling("print"), Dependency::Sibling("sys"), Dependency::Runtime(&["interposer"])];

/// What the files of all topics need.
struct Shared<'a> {
    /// In the order of the table of exports.
    functions: Vec<&'a Function>,
    resources: Arc<Resources>,
    checked: Checked,
}

pub fn jobs(api: &Api) -> Vec<Job<'_>> {
    let Some(library) = &api.library else { return Vec::new() };
    let resources = Arc::new(Resources::of(api));
    let checked = Walk::records(api, Some(resources.clone())).0;
    let shared = Arc::new(Shared { functions: exported(api), resources: resources.clone(), checked });
    let for_records = resources.clone();
    let mut jobs = vec![
        manifest::extension(api, "trace", DEPENDENCIES),
        rust::file("trace/src/lib.rs", || root(api, library)),
        rust::file("trace/src/exports.rs", || exports(api)),
        rust::file("trace/src/enums.rs", || validation::enums(api)),
        rust::file("trace/src/formulas.rs", || {
            formulas::module(api, &ident(&api.crate_name("sys")).into_token_stream())
        }),
        rust::file("trace/src/records.rs", move || Walk::records(api, Some(for_records)).1),
        rust::file("trace/src/resources.rs", move || resources.module(api)),
        rust::file("trace/src/topics.rs", || topic_list(api)),
    ];
    for topic in topics(api) {
        let (path, shared) = (format!("trace/src/topics/{}.rs", ident(&api[topic].name)), shared.clone());
        jobs.push(rust::file(path, move || of_topic(api, &shared, topic)));
    }
    jobs
}

/// A Cargo workspace that builds the package, optimised as far as that pays. Its runtime is the same for every API.
pub fn workspace(api: &Api) -> Vec<File> {
    let folder = runtime::FOLDER;
    let manifest = format!(
        "# {BANNER}\n\n[workspace]\nresolver = \"3\"\nmembers = [\"trace\"]\nexclude = [\"{folder}\"]\n\n\
         [workspace.dependencies]\ntenon-runtime = {{ path = \"{folder}\", default-features = false }}\n\n\
         [profile.release]\nopt-level = 1\n\n[profile.release.package.tenon-runtime]\nopt-level = 3\n"
    );
    let mut files = super::render_for(api, Runtime::OfWorkspace, Some(&[Output::Trace])).files;
    files.extend(runtime::files("tenon-runtime", Path::new(folder)));
    files.push(File { path: "Cargo.toml".into(), text: manifest });
    files
}

/// The functions that the layers stand in front of, sorted by their names. Rust cannot pass a `...` on.
fn exported(api: &Api) -> Vec<&Function> {
    let mut functions: Vec<_> = api.functions.iter().filter(|function| !function.is_variadic).collect();
    functions.sort_by_key(|function| &function.item.c_name);
    functions
}

fn topics(api: &Api) -> BTreeSet<TopicId> {
    exported(api).iter().map(|function| function.item.topic).collect()
}

fn root(api: &Api, library: &str) -> TokenStream {
    let doc = rust::module_doc(&format!(
        "The tracing and validation layers in front of `{library}`, which `tenon trace` builds and runs."
    ));
    let [sys, print] = ["sys", "print"].map(|part| ident(&api.crate_name(part)));
    let prefix = Variables::prefix_for_library(&api.prefix);
    let (tracing_log, validation_log) =
        (Variables::new(&prefix).text_log, format!("{prefix}_LOG_VALIDATION"));
    quote! {
        #doc
        #![allow(deprecated, non_snake_case, non_upper_case_globals, unsafe_op_in_unsafe_fn, unused, clippy::all)]

        mod enums;
        mod exports;
        mod formulas;
        mod records;
        mod resources;
        mod topics;

        use core::ffi::*;
        use core::mem::{offset_of, transmute};
        use exports::EXPORTS;
        use tenon_runtime::interposer::{Interposer, aside};
        use tenon_runtime::rule::{Int, at, int, item, length};
        use tenon_runtime::trace::{Fact, Function, Tracer, Work, WorkKind};
        use tenon_runtime::validation::{Call, Link, Validator};
        use tenon_runtime::{block, refuse_if};
        use #print::tables;
        use #sys as sys;

        static TRACER: Tracer = Tracer::new(#tracing_log);
        static VALIDATOR: Validator = Validator::of_library(#validation_log);
        static INTERPOSER: Interposer = Interposer::new(#library, #prefix, &EXPORTS, &TRACER, &VALIDATOR);

        tenon_runtime::interpose!(INTERPOSER);
    }
}

fn exports(api: &Api) -> TokenStream {
    let functions = exported(api);
    let count = Literal::usize_unsuffixed(functions.len());
    let exports = functions.iter().map(|function| {
        let (name, topic) = (rust::c_string(&function.item.c_name), ident(&api[function.item.topic].name));
        let (traced, checked) = (functions::traced_name(function), functions::checked_name(function));
        quote!(Export::new(#name, topics::#topic::#traced as _, topics::#topic::#checked as _))
    });
    quote! {
        #![doc = " Each function that the layers stand in front of, sorted by its name."]
        use crate::topics;
        use tenon_runtime::interposer::Export;

        pub static EXPORTS: [Export; #count] = [#(#exports),*];
    }
}

fn topic_list(api: &Api) -> TokenStream {
    let names = topics(api).into_iter().map(|id| ident(&api[id].name));
    quote! {
        #![doc = " One module for each file of the spec."]
        #(pub mod #names;)*
    }
}

fn of_topic(api: &Api, shared: &Shared, topic: TopicId) -> TokenStream {
    let mut walk = Walk::new(api, shared.checked.clone(), Some(shared.resources.clone()));
    let mut definitions = TokenStream::new();
    for (index, function) in shared.functions.iter().enumerate() {
        if function.item.topic == topic {
            definitions.extend(functions::traced(api, function, index));
            definitions.extend(functions::checked(&mut walk, &shared.resources, function, index));
        }
    }
    let doc = rust::module_doc(&api[topic].doc);
    quote! {
        #doc
        use crate::*;

        #definitions
    }
}
