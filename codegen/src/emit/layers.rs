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
        quote! {
            #doc
            #![allow(non_snake_case, non_upper_case_globals, unsafe_op_in_unsafe_fn, unused, clippy::all)]

            pub mod tracing;
            pub mod validation;
        }
    };
    let mut jobs =
        vec![manifest::package(api, "layers", DEPENDENCIES), rust::file("layers/src/lib.rs", root)];
    jobs.extend(tracing::jobs(api));
    jobs.extend(validation::jobs(api));
    jobs
}
