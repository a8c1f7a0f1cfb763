//! What compiles, but cannot be what the author meant. Each is a warning that names the fix.

mod descriptions;
mod formula;
mod keys;
mod names;
mod ownership;
mod rules;
mod term;
mod values;
mod written;

use crate::diagnostic::Diagnostics;
use crate::model::{Api, Role, TypeId};
use crate::read::syntax::Spec;
use written::Written;

/// Those that show only in how `spec` is written. The reader of upstream's dialect has its own.
pub fn check_written(spec: &Spec, api: &Api, diagnostics: &mut Diagnostics) {
    let written = Written::new(spec, api);
    descriptions::check(&written, diagnostics);
    // A library has its names already.
    if api.library.is_none() {
        names::check(&written, diagnostics);
    }
    ownership::check(&written, diagnostics);
    values::check(&written, diagnostics);
    keys::check(&written, diagnostics);
}

/// Those that show in the model, whichever dialect it came from.
pub fn check(api: &Api, diagnostics: &mut Diagnostics) {
    for function in api.functions.iter().filter(|function| function.since > api.version) {
        let (name, since) = (&function.item.name, function.since);
        let message = format!("`{name}` came in {since}, but the API's version is {}", api.version);
        diagnostics
            .warning("future-version", function.item.span, message)
            .help("raise `version` in `api.yml`: until then no table has this function");
    }
    let structs = || api.types.iter().filter_map(|ty| Some((&ty.item, ty.as_struct()?)));
    for (item, structure) in structs() {
        let has_chain = |id: TypeId| api[id].fields().iter().any(|field| field.role == Some(Role::Next));
        if let Some(head) = structure.extends.iter().find(|head| !has_chain(**head)) {
            let head = &api[*head].item;
            diagnostics
                .warning(
                    "no-chain",
                    item.span,
                    format!("`{}` extends `{}`, which has no chain", item.name, head.name),
                )
                .related(head.span, "it has no `role: next` field")
                .help(format!("give `{}` a `base` that has one, or take it out of `extends`", head.name));
        }
    }
    for function in &api.functions {
        rules::check(api, &function.rules, &function.params, diagnostics);
    }
    for (_, structure) in structs() {
        rules::check(api, &structure.rules, &structure.fields, diagnostics);
    }
}
