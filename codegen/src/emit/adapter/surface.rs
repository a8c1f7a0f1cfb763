//! The names by which an adapter's source implements each function and query.

use super::method::{Special, special};
use super::{naming, traits};
use crate::model::{Api, Enumerator, Function, Role, TypeDef};
use crate::plan::adapter::{kind_of, queries};
use syn::parse_quote;

/// What an adapter must have for a function to work.
pub enum Requirement {
    Nothing,
    /// A type for this kind of handle.
    Object(String),
    Method {
        of_trait: String,
        name: String,
    },
}

pub fn requirement(api: &Api, function: &Function) -> Requirement {
    match special(api, function) {
        Some(Special::Retain(handle) | Special::Release(handle)) => kind_of(api, &handle.ty)
            .map_or(Requirement::Nothing, |kind| Requirement::Object(naming::named(api, kind).to_string())),
        Some(Special::LastError) => Requirement::Nothing,
        None => Requirement::Method {
            of_trait: naming::class_trait(&function.class).to_string(),
            name: naming::method(api, function).to_string(),
        },
    }
}

/// Each query that an adapter answers itself, with its enum, and the names of the two in Rust.
pub fn answers(api: &Api) -> Vec<(&TypeDef, &Enumerator, (String, String))> {
    let params = super::functions(api).flat_map(|function| {
        function.params.iter().filter_map(|answer| api.named(&function.param(answer.typed_by.as_ref()?)?.ty))
    });
    let enums: std::collections::BTreeSet<_> = params.collect();
    let all = enums.into_iter().flat_map(|id| queries(api, id).map(move |(query, _)| (id, &api[query])));
    all.filter(|(_, query)| query.role != Some(Role::ReferenceCount))
        .map(|(id, query)| {
            (
                &api[id],
                query,
                (naming::named(api, id).to_string(), naming::variant(&query.item.name).to_string()),
            )
        })
        .collect()
}

/// The function's method inside its `impl`, ready to paste. `None` if it needs no method.
pub fn signature(api: &Api, function: &Function) -> Option<String> {
    let method: syn::TraitItemFn = syn::parse2(traits::method(api, function)).ok()?;
    let (signature, of_trait) = (method.sig, naming::class_trait(&function.class));
    Some(prettyplease::unparse(&parse_quote!(impl api::#of_trait for MyAdapter { #signature { todo!() } })))
}
