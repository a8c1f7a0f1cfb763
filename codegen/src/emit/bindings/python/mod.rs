//! The `python` package: typed classes in Python, over an extension module that calls the `api` package.

mod annotations;
mod classes;
mod enums;
mod extents;
mod lifetimes;
mod native;
mod syntax;

use crate::emit::{BANNER, Job, c, text};
use crate::model::{CType, Returns, TypeId};
use crate::plan::{Method, Passing, Plan, Signature};
use serde::Serialize;
use std::sync::Arc;

const INIT: &str = include_str!("../../../../templates/python/init.py.tera");
const FIXED: [(&str, &str); 2] = [
    ("common.py", include_str!("../../../../templates/python/common.py")),
    ("_native.pyi", include_str!("../../../../templates/python/native.pyi")),
];
/// The most values in a tuple that the extension module can make.
const LONGEST_TUPLE: usize = 12;

#[derive(Serialize)]
struct Init<'a> {
    doc: String,
    prefix: &'a str,
}

pub fn jobs<'a>(plan: &Arc<Plan<'a>>) -> Vec<Job<'a>> {
    let api = plan.api;
    let path = |name: &str| format!("python/{}/{name}", api.crate_name("api"));
    let doc = format!("{}, for Python. {}", api.name, api.doc);
    let (for_enums, for_classes) = (Arc::clone(plan), Arc::clone(plan));
    let mut jobs = vec![
        text::file(path("__init__.py"), INIT, move || Init {
            doc: syntax::docstring(&doc, 0),
            prefix: &api.prefix,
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

fn is_expressible(plan: &Plan, signature: &Signature) -> bool {
    why_not_expressible(plan, signature).is_none()
}

fn is_callable(plan: &Plan, method: &Method) -> bool {
    why_not_callable(plan, method).is_none()
}

/// Python needs a form for each slot. What is left as C has it must be a pointer, passed as an address.
pub fn why_not_expressible(plan: &Plan, signature: &Signature) -> Option<String> {
    let is_long = |id: TypeId| plan.api[id].as_callback().is_some_and(|it| it.params.len() > LONGEST_TUPLE);
    if !signature.is_basic(&plan.types) {
        return Some("it has no form for one of the parameters".to_owned());
    }
    signature.slots.iter().find_map(|slot| {
        let (name, ty) = (&slot.member.name, slot.member.c_type());
        match slot.passing {
            Passing::Raw if !matches!(ty, CType::Pointer { .. }) => {
                Some(format!("it has no form for `{}`", c::declare(plan.api, &ty, name)))
            }
            Passing::Closure(id) if is_long(id) => {
                Some(format!("the callback `{name}` has more than {LONGEST_TUPLE} parameters"))
            }
            _ => None,
        }
    })
}

pub fn why_not_callable(plan: &Plan, method: &Method) -> Option<String> {
    if let Some(Returns::Value(ty)) = &method.function.returns
        && !plan.types.given(ty).is_some_and(|value| value.is_bits())
    {
        let returned = c::declare(plan.api, &ty.c_type(), "");
        return Some(format!("it has no form for a returned `{returned}`"));
    }
    if !method.is_basic(&plan.types) {
        return Some("it has no form for what the function takes or gives".to_owned());
    }
    let outputs = method.signature.slots.iter().filter(|slot| slot.passing.is_returned());
    if outputs.count() >= LONGEST_TUPLE {
        return Some(format!("the function has {LONGEST_TUPLE} outputs or more"));
    }
    why_not_expressible(plan, &method.signature)
}

/// A function's one optional output is always asked for. Of several, the caller picks.
fn picks_outputs(signature: &Signature) -> bool {
    signature.wanted().count() > 1
}
