//! The names of types and constants. Python has one space for both, and `V2` could be either.

use super::namer::{Claim, Namer, Naming};
use crate::model::names::{pascal, shouting};
use crate::model::{Api, Constant, TypeId, TypeKind, keywords};
use std::collections::HashSet;

/// Names that the bindings have for themselves, or use unqualified.
#[rustfmt::skip]
const TAKEN: &[&str] = &[
    "Box", "CStr", "Clone", "Code", "Copy", "Default", "Drop", "Err", "Error", "Extends", "Fn", "FnOnce", "Handle",
    "ManuallyDrop", "NonNull", "Ok", "Option", "PhantomData", "Result", "Send", "Some", "String", "Sync", "Vec",
];

/// Names that only a released type does not get, since it has gone without.
#[rustfmt::skip]
const FORMERLY_TAKEN: &[&str] = &[
    "Address", "Buffer", "Callable", "F", "Flags", "Functions", "Numbered", "Query", "Record", "Sequence", "Shape",
    "Text",
];

/// The name of each type, by its id.
pub fn types(api: &Api) -> Vec<String> {
    let constants = of_released_constants(api);
    let mut names = Vec::new();
    for id in api.type_ids() {
        let (c_name, wish, former) = (&api[id].item.c_name, type_wish(api, id), former_wish(api, id));
        names.push(match api.released.name(c_name) {
            Some(locked) if is_name_for(locked, &wish) || is_name_for(locked, &former) => locked.to_owned(),
            None if api.released.has(c_name) => former,
            None if is_named(api, id) && constants.contains(&wish) => wish + "_",
            _ => wish,
        });
    }
    // A name that is made up, with the prefix or by the key `name`, may be one that another type has by nature.
    let mut ids: Vec<_> = api.type_ids().filter(|id| is_named(api, *id)).collect();
    ids.sort_by_cached_key(|id| {
        let is_derived = api.library.is_some() && *id == api.function_enum;
        (is_derived, !api.released.has(&api[*id].item.c_name), names[id.0] != former_wish(api, *id))
    });
    let mut taken = HashSet::new();
    for id in ids {
        while !taken.insert(names[id.0].clone()) {
            names[id.0].push('_');
        }
    }
    names
}

fn is_name_for(name: &str, wish: &str) -> bool {
    name.strip_prefix(wish).is_some_and(|rest| rest.bytes().all(|it| it == b'_'))
}

/// Those of `names` that the lock must keep, since they do not follow from the type's name alone.
pub fn irregular_types(api: &Api, names: &[String]) -> Vec<Naming> {
    let mut namings = Vec::new();
    for (id, name) in api.type_ids().zip(names) {
        if is_named(api, id) && *name != former_wish(api, id) {
            let (subject, wish) = (api[id].item.c_name.clone(), type_wish(api, id));
            namings.push(Naming { subject, name: name.clone(), instead_of: (*name != wish).then_some(wish) });
        }
    }
    namings
}

/// The name that each released type would get today, where that is another and is free.
pub fn aliases(api: &Api, names: &[String], constants: &[Naming]) -> Vec<(String, TypeId)> {
    let mut aliases: Vec<(String, TypeId)> = Vec::new();
    for id in api.type_ids().filter(|id| is_named(api, *id)) {
        let wish = type_wish(api, id);
        if names[id.0] == wish {
            continue;
        }
        let constants = constants.iter().map(|constant| &constant.name);
        if !names.iter().chain(constants).chain(aliases.iter().map(|alias| &alias.0)).any(|it| *it == wish) {
            aliases.push((wish, id));
        }
    }
    aliases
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
    match &api[id].kind {
        TypeKind::Struct(structure) => structure.view.is_none() && !api[id].storage.is_opaque,
        kind => matches!(kind, TypeKind::Enum(_) | TypeKind::Handle(_)),
    }
}

fn is_taken(name: &str) -> bool {
    TAKEN.contains(&name) || keywords::is_rust(name) || keywords::is_python(name)
}

/// A name that is taken gains the API's prefix: `WgpuBuffer`.
fn type_wish(api: &Api, id: TypeId) -> String {
    if id == api.results.enumeration {
        return "Code".to_owned();
    }
    let item = &api[id].item;
    let name = match &item.binding_name {
        Some(name) if name.starts_with(|c: char| c.is_ascii_uppercase()) => name.clone(),
        Some(name) => pascal(name),
        None => pascal(&item.qualified_name(api)),
    };
    if is_taken(&name) || name.starts_with(|c: char| c.is_ascii_digit()) {
        pascal(&api.prefix) + &name
    } else {
        name
    }
}

/// The name that the first release of Tenon gave.
fn former_wish(api: &Api, id: TypeId) -> String {
    if id == api.results.enumeration {
        return "Code".to_owned();
    }
    let name = pascal(&api[id].item.qualified_name(api));
    if is_taken(&name) || FORMERLY_TAKEN.contains(&name.as_str()) { name + "_" } else { name }
}

fn constant_wish(api: &Api, constant: &Constant) -> String {
    shouting(&constant.item.qualified_name(api))
}

fn of_released_constants(api: &Api) -> HashSet<String> {
    let released = api.constants.iter().filter(|constant| api.released.has(&constant.item.c_name));
    released.map(|constant| constant_wish(api, constant)).collect()
}
