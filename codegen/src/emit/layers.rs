//! The `layers` package, which has a module for each layer.

use super::manifest::{self, Dependency};
use super::{Job, rust, tracing, validation};
use crate::model::Api;
use quote::quote;

const DEPENDENCIES: &[Dependency] = &[
    Dependency::Sibling("dispatch"),
    Dependency::Sibling("print"),
    Dependency::Sibling("sys"),
    Dependency::Runtime(&["loader"]),
];

pub fn jobs(api: &Api) -> Vec<Job<'_>> {
    let root = || {
        let doc =
            rust::module_doc(&format!("The layers that a loader for {} can put into its chain.", api.name));
        let (dispatch, prefix) = (rust::ident(&api.crate_name("dispatch")), api.prefix.to_ascii_uppercase());
        let install_doc = rust::doc(&format!(
            "Puts the layers that `{prefix}_VALIDATE`, `{prefix}_TRACE` and `{prefix}_LOG_TRACING` ask for on top of \
             the chain, and ends them when the process exits."
        ));
        quote! {
            #doc
            #![allow(non_snake_case, non_upper_case_globals, unsafe_op_in_unsafe_fn, unused, clippy::all)]

            pub mod tracing;
            pub mod validation;

            #install_doc
            pub fn install_from_environment(top: &#dispatch::Table, hooks: &'static dyn validation::Hooks) {
                let request = tenon_runtime::request::Request::from_environment(#prefix);
                request.bear_witness();
                if let Some(checks) = request.checks() {
                    validation::install(top, checks, hooks);
                    tenon_runtime::exit::report_leaks(&validation::VALIDATOR);
                }
                if request.is_tracing() {
                    let (settings, filter) = (request.prepare(&tracing::TRACER), request.filter());
                    let no_devices = &tenon_runtime::trace::NoDevices;
                    tracing::install(top, settings, no_devices, &|function| filter.lets_through(function));
                    filter.warn_of_mistakes();
                    tenon_runtime::exit::end_trace(&tracing::TRACER);
                }
            }
        }
    };
    let mut jobs =
        vec![manifest::package(api, "layers", DEPENDENCIES), rust::file("layers/src/lib.rs", root)];
    jobs.extend(tracing::jobs(api));
    jobs.extend(validation::jobs(api));
    jobs
}
