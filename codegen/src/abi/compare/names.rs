//! Changes to the names that things have in Rust and Python.

use super::Comparison;
use super::decisions::{Edit, Holder, RENAMED, UNFINISHED, decide};
use crate::abi::facts::Key;
use crate::plan::SUCCESSOR;
use std::collections::HashSet;

impl Comparison<'_> {
    pub(super) fn names(&mut self) {
        let (old, new) = (self.old, self.new);
        let present: HashSet<&str> = new.items().map(|(_, name)| name).collect();
        for (subject, facts) in &old.facts {
            let Some(before) = facts.text(Key::Binding) else { continue };
            let change = match new.facts_of(subject).text(Key::Binding) {
                Some(now) if now == before => continue,
                Some(now) => format!("`{before}` is now `{now}` in Rust and Python"),
                // The removal of an item has been reported.
                None if !items_of(subject).all(|item| present.contains(item)) => continue,
                None => format!("Rust and Python no longer have `{before}`"),
            };
            let is_unfinished = items_of(subject).any(|item| old.facts_of(item).has(Key::Unfinished));
            let verdict = if is_unfinished { UNFINISHED } else { RENAMED };
            self.add(verdict.0, blamed(subject), change, verdict.1).key = Some(Key::Binding.to_string());
        }
    }

    /// Tells of each released function that has gained a name, beside the one that it had.
    pub(super) fn second_names(&mut self) {
        let (old, new) = (self.old, self.new);
        for (subject, facts) in new.facts.iter().filter(|(subject, _)| !old.facts.contains_key(*subject)) {
            if let Some(first) = subject.strip_suffix(SUCCESSOR)
                && let (Some(before), Some(now)) =
                    (old.facts_of(first).text(Key::Binding), facts.text(Key::Binding))
            {
                let change = format!("`{before}` is also `{now}` in Rust and Python");
                self.compatible(blamed(first), change, "the old name stays, deprecated").key =
                    Some(Key::Binding.to_string());
            }
        }
    }

    /// Tells of each new item that did not get its first choice of name. The older lock needs no facts for this.
    pub(super) fn displaced_names(&mut self) {
        let known: HashSet<&str> = self.old.items().map(|(_, name)| name).collect();
        for (subject, facts) in &self.new.facts {
            let (Some(name), Some(wanted)) = (facts.text(Key::Binding), facts.text(Key::InsteadOf)) else {
                continue;
            };
            if let Some(item) = items_of(subject).find(|item| !known.contains(item)) {
                let change = format!("`{item}` is `{name}` in Rust and Python, since `{wanted}` is taken");
                let verdict = decide(Key::InsteadOf, Holder::OtherItem, Edit::Added(wanted));
                self.add(verdict.0, item, change, verdict.1).key = Some(Key::InsteadOf.to_string());
            }
        }
    }
}

/// The items that a subject is made of: a query's method has a function and an enumerator. A field's getter
/// and setter, whose subjects have a third part, have only their struct.
fn items_of(subject: &str) -> impl Iterator<Item = &str> {
    let parts = subject.split('.');
    let count = if parts.clone().count() > 2 { 1 } else { 2 };
    parts.take(count)
}

fn blamed(subject: &str) -> &str {
    items_of(subject).last().unwrap_or(subject)
}
