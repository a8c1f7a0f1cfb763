//! The names of types and constants. Python has one space for both, and `V2` could be either.

use super::namer::{Claim, Namer, Naming};
use crate::model::names::{pascal, shouting};
use crate::model::{Api, Constant, TypeId, TypeKind, keywords};
use std::collections::HashSet;

/// Names that the bindings have for themselves, or use unqualified.
#[rustfmt::skip]
const TAKEN: &[&str] = &[
    "Address", "Box", "Buffer", "CStr", "Callable", "Clone", "Code", "Copy", "Default", "Drop", "Err", "Error",
    "Extends", "F", "Flags", "Fn", "FnOnce", "Functions", "Handle", "ManuallyDrop", "NonNull", "Numbered", "Ok",
    "Option", "PhantomData", "Query", "Record", "Result", "Send", "Sequence", "Shape", "Some", "String", "Sync",
    "Text", "Vec",
];

/// The name of each type, by its id.
pub fn types(api: &Api) -> Vec<String> {
    let constants = of_released_constants(api);
    let name = |id: TypeId| {
        let (wish, c_name) = (type_wish(api, id), &api[id].item.c_name);
        let gives_way = match api.released.name(c_name) {
            Some(locked) => locked.strip_suffix('_') == Some(&wish),
            None => is_named(api, id) && !api.released.has(c_name) && constants.contains(&wish),
        };
        if gives_way { wish + "_" } else { wish }
    };
    api.type_ids().map(name).collect()
}

/// Those of `names` that gave way to a constant.
pub fn displaced_types(api: &Api, names: &[String]) -> Vec<Naming> {
    let mut namings = Vec::new();
    for (id, name) in api.type_ids().zip(names) {
        let wish = type_wish(api, id);
        if *name != wish {
            let subject = api[id].item.c_name.clone();
            namings.push(Naming { subject, name: name.clone(), instead_of: Some(wish) });
        }
    }
    namings
}

/// The name of each constant, in their order.
pub fn constants(api: &Api, type_names: &[String]) -> Vec<Naming> {
    let released = of_released_constants(api);
    let mut taken = Vec::new();
    for (id, name) in api.type_ids().zip(type_names) {
        if is_named(api, id) && api.released.has(&api[id].item.c_name) && !released.contains(name) {
            taken.push(name.as_str());
        }
    }
    let claim = |constant: &Constant| Claim {
        subject: constant.item.c_name.clone(),
        wishes: vec![constant_wish(api, constant)],
        is_released: api.released.has(&constant.item.c_name),
    };
    let claims: Vec<_> = api.constants.iter().map(claim).collect();
    Namer::reserving(&taken).settle(&api.released, None, &claims)
}

/// Whether the bindings have a type for it.
fn is_named(api: &Api, id: TypeId) -> bool {
    matches!(api[id].kind, TypeKind::Enum(_) | TypeKind::Handle(_) | TypeKind::Struct(_))
}

fn type_wish(api: &Api, id: TypeId) -> String {
    if id == api.results.enumeration {
        return "Code".to_owned();
    }
    let name = pascal(&api[id].item.qualified_name(api));
    let is_taken = TAKEN.contains(&name.as_str()) || keywords::is_rust(&name) || keywords::is_python(&name);
    if is_taken { name + "_" } else { name }
}

fn constant_wish(api: &Api, constant: &Constant) -> String {
    shouting(&constant.item.qualified_name(api))
}

fn of_released_constants(api: &Api) -> HashSet<String> {
    let released = api.constants.iter().filter(|constant| api.released.has(&constant.item.c_name));
    released.map(|constant| constant_wish(api, constant)).collect()
}
