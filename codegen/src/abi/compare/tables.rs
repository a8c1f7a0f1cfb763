//! Changes to the dispatch tables.

use super::decisions::version;
use super::{Comparison, UNUSED_BEFORE, and_more};
use crate::abi::facts::Key;
use crate::abi::lock::Lock;
use std::cmp::Ordering;

const OLD_SLOTS: &str = "older loaders and adapters use the old slots";

impl Comparison<'_> {
    pub(super) fn tables(&mut self) {
        let (old, new) = (self.old, self.new);
        // A getter fills only the slots of the version that it is asked for.
        let newest = old.tables.values().flatten().map(|function| since(old, function)).max();
        let is_versioned = |function: &String| Some(since(new, function)) > newest;
        for (table, before) in &old.tables {
            match new.tables.get(table) {
                Some(now) => self.slots(table, before, now, is_versioned),
                None => _ = self.breaking(table, format!("the table `{table}` is removed"), OLD_SLOTS),
            }
        }
        let last_kept = new.tables.keys().rposition(|table| old.tables.contains_key(table));
        for (at, (table, slots)) in new.tables.iter().enumerate() {
            if old.tables.contains_key(table) {
                continue;
            }
            if Some(at) > last_kept || slots.iter().all(is_versioned) {
                self.compatible(table, format!("the table `{table}` is added"), UNUSED_BEFORE);
            } else {
                self.breaking(table, format!("the table `{table}` is added before others"), OLD_SLOTS);
            }
        }
        let before = old.tables.keys().filter(|table| new.tables.contains_key(*table));
        let now = new.tables.keys().filter(|table| old.tables.contains_key(*table));
        if let Some((before, now)) = before.zip(now).find(|(before, now)| before != now) {
            self.breaking(now, format!("the table `{now}` now comes before `{before}`"), OLD_SLOTS);
        }
    }

    fn slots(
        &mut self,
        table: &str,
        before: &[String],
        now: &[String],
        is_versioned: impl Fn(&String) -> bool,
    ) {
        let (old, new) = (self.old, self.new);
        // The removal of a function has been reported already.
        let has_moved = |(at, function): &(usize, &String)| {
            now.get(*at) != Some(function) && new.function_ids.contains_key(*function)
        };
        let mut moved = before.iter().enumerate().filter(has_moved);
        if let Some((at, function)) = moved.next() {
            let others = and_more(moved.count());
            let change = format!("`{function}` has left slot {at} of the table `{table}`{others}");
            self.breaking(function, change, OLD_SLOTS);
        } else if let Some(gained @ [first, others @ ..]) = now.get(before.len()..) {
            let change = format!("the table `{table}` gains a slot for `{first}`{}", and_more(others.len()));
            if gained.iter().all(is_versioned) {
                self.compatible(table, change, "callers of an older version are not given it");
            } else {
                self.breaking(table, change, "its getter writes past the table of an older caller");
            }
        }
        for function in before.iter().filter(|function| old.functions.contains_key(*function)) {
            if new.functions.contains_key(function) {
                self.version_of_slot(function);
            }
        }
    }

    fn version_of_slot(&mut self, function: &str) {
        // No caller asks for a version before the first, so up to there `since` changes nothing.
        let oldest = self.old.api.text(Key::OldestVersion).map_or((1, 0), version);
        let first = oldest.min((1, 0));
        let (before, now) = (since(self.old, function).max(first), since(self.new, function).max(first));
        let (change, reason) = match now.cmp(&before) {
            Ordering::Equal => return,
            Ordering::Greater => ("a later", "callers of an older version no longer get its slot"),
            Ordering::Less => ("an earlier", "its getter writes past the table of an older caller"),
        };
        let change = format!("`{function}` now needs {change} version");
        self.breaking(function, change, reason).key = Some(Key::Since.to_string());
    }
}

fn since(lock: &Lock, function: &str) -> (u16, u16) {
    lock.functions.get(function).and_then(|it| it.since.as_deref()).map(version).unwrap_or_default()
}
