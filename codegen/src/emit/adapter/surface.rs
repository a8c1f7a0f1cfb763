//! The names by which an adapter's source implements each function and query.

use super::input::Scope;
use super::method::{Special, special};
use super::naming::{Generics, Site};
use super::{bundles, naming, objects, queries, traits};
use crate::model::{Api, Direction, Enumerator, Function, Member, Role, TypeDef};
use syn::parse_quote;

pub(crate) use super::export::oldest_version;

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
        Some(Special::Retain(handle) | Special::Release(handle)) => objects::kind_of(api, &handle.ty)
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
    let all =
        enums.into_iter().flat_map(|id| queries::queries(api, id).map(move |(query, _)| (id, &api[query])));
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

/// The type in which `param` reaches an adapter together with others, if it does.
pub(crate) fn bundle(api: &Api, function: &Function, param: &Member) -> Option<String> {
    let group = bundles::bundle_of(api, param, &function.params)?;
    Some(naming::type_name(&api[group].item.qualified_name(api)).to_string())
}

/// What the enum of replies is generic over, if `param` receives the answers to queries.
pub(crate) fn reply_uses(api: &Api, function: &Function, param: &Member) -> Option<Generics> {
    let enumeration = api.named(&function.param(param.typed_by.as_ref()?)?.ty)?;
    let is_answer = param.dir != Direction::In && api[enumeration].as_enum()?.is_query();
    is_answer.then(|| queries::generics(api, enumeration))
}

/// What a tagged union must be generic over to have `member` as a variant.
pub(crate) fn variant_uses(api: &Api, member: &Member) -> Generics {
    let scope = Scope { api, members: &[], fields: true, site: Site::Definition };
    Generics::of(&scope.lower(member).ty)
}
