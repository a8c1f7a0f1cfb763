//! Handles whose references nobody counts.

use super::written::{Place, Written};
use crate::diagnostic::Diagnostics;
use crate::model::{Api, Direction, Function, Member, Ownership, TypeId, names};
use crate::read::syntax;
use std::collections::{HashMap, HashSet};

pub fn check(written: &Written, diagnostics: &mut Diagnostics) {
    let api = written.api;
    let mut unstated = HashSet::new();
    for &(place, syntax, member) in &written.members {
        check_effect(api, place, syntax, member, diagnostics);
        if place != Place::Function
            || syntax.owns.is_some()
            || member.todo.is_some()
            || api.handle_kind(&member.ty).is_none()
        {
            continue;
        }
        unstated.insert(member.span);
        if member.dir != Direction::In {
            diagnostics
                .warning("missing-owns", member.span, format!("nothing says who owns the output `{}`", member.name))
                .help(
                    "add `owns: new` if the caller must release it, `owns: permanent` if it is never freed, or \
                     `owns: borrowed` if something else keeps it alive",
                );
        }
    }
    for function in &api.functions {
        if let [only] = function.params.as_slice()
            && !only.is_indirect()
            && only.todo.is_none()
        {
            check_verb(api, function, only, !unstated.contains(&only.span), diagnostics);
        }
    }
    check_keeps(api, diagnostics);
}

/// `QueueRelease` takes its queue, unless it says otherwise.
fn check_verb(
    api: &Api,
    function: &Function,
    handle: &Member,
    is_stated: bool,
    diagnostics: &mut Diagnostics,
) {
    let Some(kind) = api.handle_kind(&handle.ty) else { return };
    let kind = api[kind].item.name.to_ascii_lowercase();
    let mut verbs = names::words(function.name_in_class());
    verbs.retain(|word| !kind.split('_').any(|noun| noun.eq_ignore_ascii_case(word)));
    let (owns, opposite) = match verbs.as_slice() {
        ["Retain"] => ("retain", Ownership::Release),
        ["Release" | "Destroy" | "Free"] => ("release", Ownership::Retain),
        _ => return,
    };
    if handle.owns == opposite {
        let message = format!("`{}` does the opposite of its name to `{}`", function.item.name, handle.name);
        diagnostics.warning("wrong-owns", handle.span, message).help(format!("write `owns: {owns}`"));
    }
    if is_stated {
        return;
    }
    diagnostics
        .warning(
            "missing-owns",
            handle.span,
            format!("`{}` only borrows `{}`", function.item.name, handle.name),
        )
        .help(format!("add `owns: {owns}`, or `owns: borrowed` if that is meant"));
}

fn check_effect(api: &Api, place: Place, syntax: &syntax::Member, member: &Member, found: &mut Diagnostics) {
    let Some(owns) = &syntax.owns else { return };
    let is_address = api.handle_kind(&member.ty).is_none();
    let (cause, help) = match owns.value {
        Ownership::Retain | Ownership::Release if place == Place::Record => {
            ("a field is not retained or released", "pass it as a parameter, or remove `owns`")
        }
        Ownership::Retain | Ownership::Permanent if is_address => (
            "an address has no references to count",
            "an address is `new` or `release`: otherwise remove `owns`",
        ),
        _ => return,
    };
    found.warning("no-effect", owns.span, format!("this has no effect: {cause}")).help(help);
}

/// A handle keeps only what the call that makes it is given.
fn check_keeps(api: &Api, diagnostics: &mut Diagnostics) {
    let mut given_to_makers: HashMap<TypeId, HashSet<TypeId>> = HashMap::new();
    for function in &api.functions {
        let params = &function.params;
        let made = function.members().filter(|param| param.owns == Ownership::New);
        for kind in made.filter_map(|param| api.handle_kind(&param.ty)) {
            let inputs = params.iter().filter(|param| param.dir == Direction::In);
            given_to_makers
                .entry(kind)
                .or_default()
                .extend(inputs.filter_map(|param| api.handle_kind(&param.ty)));
        }
    }
    for id in api.type_ids() {
        let (Some(handle), Some(given)) = (api[id].as_handle(), given_to_makers.get(&id)) else { continue };
        for kept in handle.keeps.iter().filter(|kept| !given.contains(kept)) {
            let (item, kept) = (&api[id].item, &api[*kept].item.name);
            let message =
                format!("`{}` keeps no `{kept}`: no function that makes one is given that", item.name);
            diagnostics
                .warning("no-effect", item.span, message)
                .help(format!("take `{kept}` out of `keeps`"));
        }
    }
}
