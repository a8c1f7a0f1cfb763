//! Errors and lints that need the whole model.
//!
//! An API that passes them gives output that compiles, so an emitter need not doubt its input.

/// The comparison of ABIs, under the path that it was first released with.
#[doc(hidden)]
pub mod abi {
    pub use crate::deprecated::{Change, Impact, compare, enforce};
}

mod c_names;
mod c_scopes;
mod case;
mod declarations;
mod limits;
mod lints;
mod macros;
mod reserved;
mod roles;

use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::model::{Api, Item, Member};
use crate::read::syntax::Spec;
use crate::source::Span;
use std::collections::HashSet;

/// Adds the faults of `api`, which may lack the parts that the resolver has refused.
pub fn run(api: &Api, diagnostics: &mut Diagnostics) {
    let mut found = Diagnostics::default();
    limits::check(api, &mut found);
    // The other checks may take long on what is past a limit.
    if !found.has_errors() {
        case::check(api, &mut found);
        c_scopes::check(api, &mut found);
        c_names::check(api, &mut found);
        declarations::check(api, &mut found);
        macros::check(api, &mut found);
        roles::check(api, &mut found);
        if !diagnostics.has_errors() {
            lints::check(api, &mut found);
        }
    }
    // A name that clashes does so in every name made from it, and one report is enough.
    let errors = diagnostics.0.iter().filter(|fault| fault.severity == Severity::Error);
    let mut reported: HashSet<_> = errors.map(|fault| fault.span).collect();
    let is_new = |fault: &Diagnostic| {
        !fault.related.iter().any(|(other, _)| reported.contains(other)) && reported.insert(fault.span)
    };
    diagnostics.0.extend(found.0.into_iter().filter(is_new));
}

/// Adds the warnings about how `spec` is written, of which `api` is the model. A spec with errors gets none, since
/// mending those would change them.
pub fn lint(spec: &Spec, api: &Api, diagnostics: &mut Diagnostics) {
    if !spec.lenient && !diagnostics.has_errors() {
        lints::check_written(spec, api, diagnostics);
    }
}

/// The parameters or fields of one item.
struct Members<'a> {
    owner: &'a Item,
    list: &'a [Member],
    are_params: bool,
}

fn member_lists(api: &Api) -> impl Iterator<Item = Members<'_>> {
    let of_types = api.types.iter().map(|definition| match definition.as_callback() {
        Some(callback) => Members { owner: &definition.item, list: &callback.params, are_params: true },
        None => Members { owner: &definition.item, list: definition.fields(), are_params: false },
    });
    let functions = api.functions.iter().flat_map(|function| [function].into_iter().chain(&function.forms));
    let of_functions =
        functions.map(|function| Members { owner: &function.item, list: &function.params, are_params: true });
    of_types.chain(of_functions).filter(|members| !members.list.is_empty())
}

/// Every item that has a name in C.
fn items(api: &Api) -> impl Iterator<Item = &Item> {
    let enumerators = api.types.iter().filter_map(|ty| ty.as_enum()).flat_map(|ty| &ty.values);
    (api.macros.iter().map(|definition| &definition.item))
        .chain(api.constants.iter().map(|constant| &constant.item))
        .chain(api.types.iter().map(|definition| &definition.item))
        .chain(api.presets.iter().map(|preset| &preset.item))
        .chain(api.variables.iter().map(|variable| &variable.item))
        .chain(api.functions.iter().map(|function| &function.item))
        .chain(enumerators.map(|enumerator| &enumerator.item))
}

/// Two things that clash, the one to report first: the later, unless no file spells it out.
fn blame<T>(a: (T, Span), b: (T, Span)) -> [(T, Span); 2] {
    let order = |span: Span| (span != Span::NOWHERE, span);
    if order(a.1) >= order(b.1) { [a, b] } else { [b, a] }
}
