//! The `python` package: typed classes in Python, over an extension module that calls the `api` package.

mod annotations;
mod arguments;
mod calls;
mod classes;
mod enums;
mod extents;
mod lifetimes;
mod native;
mod offers;
mod raw;
mod syntax;

pub use offers::{why_not_callable, why_not_expressible};

use crate::emit::{BANNER, Job, text};
use crate::model::TypeId;
use crate::plan::{Plan, Signature};
use serde::Serialize;
use std::sync::Arc;

const INIT: &str = include_str!("../../../../templates/python/init.py.tera");
const FIXED: [(&str, &str); 3] = [
    ("_pending.py", include_str!("../../../../templates/python/pending.py")),
    ("common.py", include_str!("../../../../templates/python/common.py")),
    ("_native.pyi", include_str!("../../../../templates/python/native.pyi")),
];
/// What the module `common` has for the caller.
const COMMON: [&str; 6] = ["Address", "Buffer", "Error", "Handle", "Record", "Text"];

#[derive(Serialize)]
struct Init<'a> {
    doc: String,
    prefix: &'a str,
    has_loader: bool,
    common: Vec<&'a str>,
}

pub fn jobs<'a>(plan: &Arc<Plan<'a>>) -> Vec<Job<'a>> {
    let api = plan.api;
    let path = |name: &str| format!("python/{}/{name}", api.crate_name("api"));
    let doc = format!("{}, for Python. {}", api.name, api.doc);
    let (for_enums, for_classes) = (Arc::clone(plan), Arc::clone(plan));
    let common = COMMON.into_iter().filter(|name| !is_type(plan, name)).collect();
    let mut jobs = vec![
        text::file(path("__init__.py"), INIT, move || Init {
            doc: syntax::docstring(&doc, 0),
            prefix: &api.prefix,
            has_loader: api.library.is_none(),
            common,
        }),
        text::file(path("enums.py"), enums::TEMPLATE, move || enums::view(&for_enums)),
        text::file(path("objects.py"), classes::TEMPLATE, move || classes::view(&for_classes)),
        Job::new(path("py.typed"), || format!("# {BANNER}\n")),
    ];
    jobs.extend(FIXED.map(|(name, text)| Job::new(path(name), move || format!("# {BANNER}\n{text}"))));
    jobs.extend(native::jobs(plan));
    jobs
}

/// The extension module's function for the member `name` of a class, or for a free function.
fn native_name(plan: &Plan, owner: Option<TypeId>, name: &str) -> String {
    format!("{}_{name}", owner.map_or_else(|| "free".to_owned(), |id| plan.types.name(id)))
}

/// Whether one of the API's own types has this name.
fn is_type(plan: &Plan, name: &str) -> bool {
    let mut names = plan.api.type_ids().zip(&plan.types.names);
    names.any(|(id, own)| own == name && has_class(plan, id)) || plan.aliases.iter().any(|it| it.0 == name)
}

fn has_class(plan: &Plan, id: TypeId) -> bool {
    plan.api[id].as_enum().is_some() || plan.api[id].as_handle().is_some() || plan.types.is_record(id)
}

/// What the module `objects` calls one of the types that it imports, which gives way to one of the API's.
fn helper(plan: &Plan, name: &str) -> String {
    if is_type(plan, name) { format!("_{name}") } else { name.to_owned() }
}

/// The second names of the enums, or else of the other types, and the statements that define them.
fn aliases(plan: &Plan, of_enums: bool) -> (Vec<String>, Vec<String>) {
    let aliases = plan.aliases.iter().filter(|(_, id)| plan.api[*id].as_enum().is_some() == of_enums);
    aliases.map(|(alias, id)| (alias.clone(), format!("{alias} = {}", plan.types.name(*id)))).unzip()
}

/// A function's one optional output is always asked for. Of several, the caller picks.
fn picks_outputs(signature: &Signature) -> bool {
    signature.wanted().count() > 1
}
