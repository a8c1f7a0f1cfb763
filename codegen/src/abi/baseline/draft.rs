//! A lock that no commit holds. None of it is frozen, but it may know numbers and tables that the spec does not:
//! `tenon import` writes upstream's there.

use crate::abi::facts::Key;
use crate::abi::lock::Lock;
use crate::diagnostic::Diagnostics;
use crate::model::{Api, Function, Released, Version};
use crate::read::syntax::{Assigned, Spec};
use crate::resolve;

/// What to keep of `draft`. Tables that Tenon laid out are laid out again, so a corrected function gets its slot.
pub fn kept(draft: &Lock, spec: &Spec) -> (Assigned, Released) {
    let mut assigned = draft.assigned();
    let afresh = resolve::resolve(spec, &mut Diagnostics::default());
    if afresh.is_some_and(|api| has_same_tables(draft, &api)) {
        assigned.tables = None;
        assigned.classes.clear();
    }
    // Whatever has another's first choice of name may be gone, so that one chooses again, as a newcomer.
    let mut released = draft.released();
    for (subject, _) in draft.facts.iter().filter(|(_, facts)| facts.has(Key::InsteadOf)) {
        released.names.remove(subject);
        released.items.remove(subject.rsplit('.').next().unwrap_or(subject));
    }
    (assigned, released)
}

/// Whether the two agree on the table and the order of each function whose place has no reason to change.
fn has_same_tables(draft: &Lock, afresh: &Api) -> bool {
    let steady = afresh.functions.iter().filter(|function| is_steady(draft, function));
    let steady: std::collections::HashSet<&String> = steady.map(|function| &function.item.c_name).collect();

    let mut before = Vec::new();
    for (table, slots) in &draft.tables {
        before.extend(slots.iter().filter(|name| steady.contains(name)).map(|name| (table, name)));
    }
    let mut now = Vec::new();
    for table in &afresh.tables {
        let names = table.slots.iter().map(|slot| &afresh[*slot].item.c_name);
        now.extend(names.filter(|name| steady.contains(name)).map(|name| (&table.name, name)));
    }
    before == now
}

/// Whether `draft` has the function, with the keys that decide its slot as they are now.
fn is_steady(draft: &Lock, function: &Function) -> bool {
    let c_name = &function.item.c_name;
    if !draft.function_ids.contains_key(c_name) {
        return false;
    }
    if !draft.has_facts_of(c_name) {
        return true;
    }
    let facts = draft.facts_of(c_name);
    let unversioned = Version::default().to_string();
    facts.text(Key::Class).unwrap_or_default() == function.class
        && facts.text(Key::Since).unwrap_or(&unversioned) == function.since.to_string()
        && (facts.text(Key::ImplementedBy) != Some("loader")) == function.reaches_adapters()
}
